package io.rowview.advice.iceberg.v1_12;

import io.rowview.advice.iceberg.v1_8.Iceberg18;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;

/** Iceberg 1.12. */
public final class Iceberg112 extends Iceberg18 {
  @Serves(Patch.ICEBERG)
  private static final HostField TRACKS_SIZES =
      HostField.of(PARQUET_WRITER, "trackUncompressedSize");

  @Override
  public boolean tracksSizes(Object parquetWriter) {
    return (Boolean) TRACKS_SIZES.get(parquetWriter);
  }
}
