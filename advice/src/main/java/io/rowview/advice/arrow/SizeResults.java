package io.rowview.advice.arrow;

import io.rowview.reflect.DynamicMembers;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The size of a batch of structs after each of its rows. */
final class SizeResults {
  private static final String FIELDS =
      "row struct<n: bigint, b: boolean, s: string, list: array<int>, inner: struct<d: double, t: string>>";

  private static final int ROWS = 5000;

  private SizeResults() {}

  /** Nothing where Arrow does not start. */
  static Map<String, String> results() {
    try {
      return Map.of(
          "ArrowWriter.sizeInBytes",
          org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("3.")
              ? "never asked"
              : sizes());
    } catch (LinkageError unmeasured) {
      return Map.of();
    }
  }

  private static String sizes() {
    ArrowWriter writer = ArrowWriter.create(StructType.fromDDL(FIELDS), "UTC", true, false);
    StringBuilder sizes = new StringBuilder();
    for (int i = 0; i < ROWS; i++) {
      writer.write(row(i % 7 == 3 ? null : struct(i)));
      // It returns an int on Spark 4.0.0.
      sizes.append(DynamicMembers.call(writer, "sizeInBytes")).append(' ');
    }
    writer.root().close();
    return sizes.toString();
  }

  private static InternalRow struct(int i) {
    UTF8String text = i % 3 == 0 ? null : UTF8String.fromString("x".repeat(i % 40));
    ArrayData list = i % 5 == 0 ? null : UnsafeArrayData.fromPrimitiveArray(new int[i % 4]);
    return row(i % 2 == 0 ? null : (long) i, true, text, list, i % 11 == 0 ? null : row(0.5, text));
  }

  private static InternalRow row(@Nullable Object... fields) {
    return new GenericInternalRow(fields);
  }
}
