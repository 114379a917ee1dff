package io.rowview.engine.view;

import io.rowview.engine.column.Column;

/** A row of columns that never change. A library hands it on in place of a row of its own. */
public final class DecodedRow extends RowView {
  private final Column[] columns;
  private final int position;

  public DecodedRow(Column[] columns, int position) {
    this.columns = columns;
    this.position = position;
    at(columns, position);
  }

  /** The same array for all rows of a batch. Each column has that batch's size. */
  public Column[] columns() {
    return columns;
  }

  public int position() {
    return position;
  }
}
