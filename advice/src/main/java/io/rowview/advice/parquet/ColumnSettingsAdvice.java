package io.rowview.advice.parquet;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** parquet-java is about to search a file's configuration for the settings of single columns. */
final class ColumnSettingsAdvice {
  private ColumnSettingsAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(@Advice.Argument(0) Object configuration) {
    return Gates.to(ParquetGate.class).lacksColumnSettings(configuration);
  }
}
