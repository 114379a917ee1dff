package io.rowview.advice.arrow;

import net.bytebuddy.asm.Advice;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.spark.sql.execution.arrow.ArrowFieldWriter;

/**
 * Spark asks for a batch's size before each row. For a struct, Arrow then lists the fields twice,
 * and readies each for being read. This adds up the same sizes, and readies only the fields whose
 * size depends on that. Spark readies all of them when the batch ends.
 */
final class StructSize {
  private StructSize() {}

  /** Returns 0 where Spark's code is to measure. */
  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static int measure(@Advice.This ArrowFieldWriter writer) {
    ValueVector column = writer.valueVector();
    int rows = writer.count();
    if (rows == 0 || column.getClass() != StructVector.class) {
      return 0;
    }
    StructVector struct = (StructVector) column;
    // The struct itself has a bit for each row.
    int bytes = (rows + Byte.SIZE - 1) / Byte.SIZE;
    for (int i = 0, fields = struct.size(); i < fields; i++) {
      ValueVector field = struct.getChildByOrdinal(i);
      if (field instanceof BaseFixedWidthVector fixed) {
        bytes += fixed.getBufferSizeFor(rows);
      } else {
        field.setValueCount(rows);
        bytes += field.getBufferSizeFor(rows);
      }
    }
    return bytes;
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // An assignment is inlined, and replaces Spark's result.
  static void exit(@Advice.Enter int measured, @Advice.Return(readOnly = false) int bytes) {
    if (measured != 0) {
      bytes = measured;
    }
  }
}
