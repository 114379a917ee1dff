package io.rowview.advice.decode;

import io.rowview.engine.decode.PageBytes;
import io.rowview.engine.decode.PlainSource;
import io.rowview.engine.decode.PlainSource.Form;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.nio.ByteOrder;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedPlainValuesReader;
import org.jspecify.annotations.Nullable;

/** Spark's reader of plain pages, and the updaters that say what it is to read. */
@Serves(Patch.SCAN)
final class PlainReaders {
  private static final String UPDATERS = DecodeAdvice.PARQUET + "ParquetVectorUpdaterFactory$";
  private static final HostField STREAM = HostField.of(VectorizedPlainValuesReader.class, "in");
  private static final HostField BYTES_WIDTH =
      HostField.of(UPDATERS + "FixedLenByteArrayUpdater", "arrayLen");
  private static final HostField INT_WIDTH =
      HostField.of(UPDATERS + "FixedLenByteArrayAsIntUpdater", "arrayLen");
  private static final HostField LONG_WIDTH =
      HostField.of(UPDATERS + "FixedLenByteArrayAsLongUpdater", "arrayLen");
  private static final int INT96_BYTES = 12;
  private static final long ANY = Long.MIN_VALUE;

  private PlainReaders() {}

  static boolean readsInts(Object updater) {
    return updater.getClass().getName().equals(UPDATERS + "IntegerUpdater");
  }

  static @Nullable PageStream streamOf(Object reader) {
    return reader.getClass() == VectorizedPlainValuesReader.class
            && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN
        ? PageStream.of(STREAM.getOrNull(reader))
        : null;
  }

  /** Nothing for an updater that converts its values in any other way. */
  static @Nullable PlainSource sourceOf(Object updater, PageBytes page) {
    return switch (updater.getClass().getName()) {
      case UPDATERS + "IntegerUpdater" -> new PlainSource(page, Form.INTS, Integer.BYTES, ANY);
      case UPDATERS + "LongUpdater" -> new PlainSource(page, Form.LONGS, Long.BYTES, ANY);
      case UPDATERS + "FloatUpdater" -> new PlainSource(page, Form.FLOATS, Float.BYTES, ANY);
      case UPDATERS + "DoubleUpdater" -> new PlainSource(page, Form.DOUBLES, Double.BYTES, ANY);
      case UPDATERS + "BinaryUpdater" -> new PlainSource(page, Form.BYTES, Integer.BYTES, ANY);
      case UPDATERS + "BinaryToSQLTimestampUpdater" ->
          new PlainSource(page, Form.INT96, INT96_BYTES, ANY);
      case UPDATERS + "IntegerWithRebaseUpdater" ->
          new PlainSource(page, Form.INTS, Integer.BYTES, RebaseDateTime.lastSwitchJulianDay());
      case UPDATERS + "LongWithRebaseUpdater" ->
          new PlainSource(page, Form.LONGS, Long.BYTES, RebaseDateTime.lastSwitchJulianTs());
      case UPDATERS + "BinaryToSQLTimestampRebaseUpdater" ->
          new PlainSource(page, Form.INT96, INT96_BYTES, RebaseDateTime.lastSwitchJulianTs());
      case UPDATERS + "FixedLenByteArrayUpdater" ->
          new PlainSource(page, Form.FIXED_BYTES, BYTES_WIDTH.getInt(updater), ANY);
      case UPDATERS + "FixedLenByteArrayAsIntUpdater" ->
          new PlainSource(page, Form.NARROW_DECIMALS, INT_WIDTH.getInt(updater), ANY);
      case UPDATERS + "FixedLenByteArrayAsLongUpdater" ->
          new PlainSource(page, Form.NARROW_DECIMALS, LONG_WIDTH.getInt(updater), ANY);
      default -> null;
    };
  }
}
