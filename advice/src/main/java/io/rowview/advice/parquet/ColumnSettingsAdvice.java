package io.rowview.advice.parquet;

import io.rowview.gate.SparkGate;
import net.bytebuddy.asm.Advice;

/** parquet-java is about to search a file's configuration for the settings of single columns. */
final class ColumnSettingsAdvice {
  private ColumnSettingsAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(@Advice.Argument(0) Object configuration) {
    return SparkGate.get().lacksColumnSettings(configuration);
  }
}
