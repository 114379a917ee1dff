package io.rowview.advice.spark.hook;

import java.util.function.Predicate;
import net.bytebuddy.asm.Advice;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;

/**
 * Spark is about to copy a row's data columns for the current file. A file that takes the whole row
 * instead is marked by a JDK interface, so that no gate is passed for each row.
 */
public final class WriteRecordAdvice {
  private WriteRecordAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  @SuppressWarnings("unchecked")
  static boolean enter(
      @Advice.This FileFormatDataWriter dataWriter, @Advice.Argument(0) Object row) {
    Object file = dataWriter.currentWriter();
    return file instanceof Predicate && ((Predicate<Object>) file).test(row);
  }
}
