package io.rowview.advice;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/** Rows and values that a test spells out. */
public final class Rows {
  private Rows() {}

  /** Of one field each. */
  public static List<InternalRow> rows(int count, IntFunction<Object> value) {
    return IntStream.range(0, count).mapToObj(i -> struct(value.apply(i))).toList();
  }

  public static GenericArrayData array(int length, IntFunction<Object> element) {
    return new GenericArrayData(IntStream.range(0, length).mapToObj(element).toArray());
  }

  public static InternalRow struct(Object... fields) {
    return new GenericInternalRow(fields);
  }

  public static UTF8String text(String value) {
    return UTF8String.fromString(value);
  }
}
