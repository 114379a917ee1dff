package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A struct that is not null. It prints, hashes and compares as its unsafe row does. */
final class StructView extends RowView {
  private final Column struct;
  private final int position;

  StructView(Column struct, int position) {
    this.struct = struct;
    this.position = position;
    at(struct.children, struct.fieldsAt(position));
  }

  @Override
  public String toString() {
    return unsafeForm().toString();
  }

  @Override
  public int hashCode() {
    return unsafeForm().hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StructView view && unsafeForm().copy().equals(view.unsafeForm());
  }

  private UnsafeRow unsafeForm() {
    return (UnsafeRow) UnsafeForm.of(struct, position);
  }
}
