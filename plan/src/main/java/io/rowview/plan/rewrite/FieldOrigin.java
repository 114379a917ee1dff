package io.rowview.plan.rewrite;

import io.rowview.engine.splice.SplicedField;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;

/** Where a value and its null flag come from, in a stage that reads rows. */
sealed interface FieldOrigin {
  /**
   * A field of a row.
   *
   * @param read the tokens that follow the row's name in Spark's read of the value
   * @param asksNull whether Spark reads a default in place of a null
   */
  record Read(String row, DataType type, SplicedField field, List<String> read, boolean asksNull)
      implements FieldOrigin {}

  /** Always null. */
  record Absent() implements FieldOrigin {}

  /** The side of an outer join, or a branch of a {@code CASE}. */
  record Choice(List<String> condition, FieldOrigin then, FieldOrigin otherwise)
      implements FieldOrigin {}

  /** The rows and conditions alone. Fields with the same route come from the same row. */
  default List<String> route() {
    if (this instanceof Choice choice) {
      return Stream.of(
              choice.condition,
              List.of("?"),
              choice.then.route(),
              List.of(":"),
              choice.otherwise.route())
          .flatMap(List::stream)
          .toList();
    }
    return List.of(this instanceof Read read ? read.row : "null");
  }

  default Stream<Read> reads() {
    if (this instanceof Choice choice) {
      return Stream.concat(choice.then.reads(), choice.otherwise.reads());
    }
    return this instanceof Read read ? Stream.of(read) : Stream.empty();
  }
}
