package io.rowview.advice.parquet.v1_16;

import io.rowview.advice.parquet.v1_14.Parquet114;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;

/** parquet-java 1.16 and later, where a row group has a limit of rows. */
@Serves(Patch.PARQUET)
public final class Parquet116 extends Parquet114 {
  private static final HostField ROW_LIMIT =
      HostField.of(RECORD_WRITER, "rowGroupRecordCountThreshold");

  @Override
  public long groupRowLimit(Object recordWriter) {
    return (Integer) ROW_LIMIT.get(recordWriter);
  }
}
