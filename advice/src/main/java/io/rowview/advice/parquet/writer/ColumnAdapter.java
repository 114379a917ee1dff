package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.engine.format.parquet.StockColumn;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.format.parquet.values.ChunkSettings;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainFloatDictionaryValuesWriter;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The private parts of parquet-java's writer of one column chunk. */
@Serves(Patch.PARQUET)
final class ColumnAdapter implements StockColumn {
  private static final String WRITER = ParquetGeneration.COLUMN_WRITER;
  private static final HostField DESCRIPTOR = HostField.of(WRITER, "path");
  private static final HostField REPETITIONS = HostField.of(WRITER, "repetitionLevelColumn");
  private static final HostField DEFINITIONS = HostField.of(WRITER, "definitionLevelColumn");
  private static final HostField VALUES = HostField.of(WRITER, "dataColumn");
  private static final HostField VALUE_COUNT = HostField.of(WRITER, "valueCount");
  private static final HostField ROW_COUNT = HostField.of(WRITER, "pageRowCount");
  private static final HostField MAX_DICTIONARY_BYTES =
      HostField.of(DictionaryValuesWriter.class, "maxDictionaryByteSize");
  private static final HostField FLOAT_TABLE =
      HostField.of(PlainFloatDictionaryValuesWriter.class, "floatDictionaryContent");
  private static final HostField DOUBLE_TABLE =
      HostField.of(
          DictionaryValuesWriter.PlainDoubleDictionaryValuesWriter.class,
          "doubleDictionaryContent");

  private final ParquetGeneration parquet;
  private final ColumnWriter writer;
  private final ColumnDescriptor column;
  private final ValuesWriter values;

  ColumnAdapter(ParquetGeneration parquet, ColumnWriter writer) {
    this.parquet = parquet;
    this.writer = writer;
    this.column = (ColumnDescriptor) DESCRIPTOR.get(writer);
    this.values = (ValuesWriter) VALUES.get(writer);
  }

  @Override
  public Optional<String> unknownPart() {
    PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
    return KnownColumnParts.ofValues(values, type, KnownColumnParts.isVersionTwo(writer))
        .or(() -> unknownLevels(REPETITIONS, column.getMaxRepetitionLevel()))
        .or(() -> unknownLevels(DEFINITIONS, column.getMaxDefinitionLevel()))
        .or(() -> KnownColumnParts.ofStatistics(statistics()));
  }

  @Override
  public ChunkSettings settings(PageCutters cutters) {
    ValuesWriter direct = values;
    ChunkSettings.Dictionary dictionary = null;
    if (values instanceof FallbackValuesWriter<?, ?> both) {
      direct = both.fallBackWriter;
      int maxBytes = MAX_DICTIONARY_BYTES.getInt(both.initialWriter);
      dictionary = new ChunkSettings.Dictionary(maxBytes, () -> floatingTable(both.initialWriter));
    }
    return new ChunkSettings(
        dictionary,
        direct.getEncoding() == Encoding.BYTE_STREAM_SPLIT,
        parquet.bloomFilterOf(writer),
        cutters,
        KnownColumnParts.isVersionTwo(writer)
            ? new ChunkSettings.VersionTwo(values, direct)
            : null);
  }

  @Override
  public Statistics<?> statistics() {
    return parquet.statisticsOf(writer);
  }

  @Override
  public void replaceWriters(
      ValuesWriter repetitions, ValuesWriter definitions, ValuesWriter ofValues) {
    if (column.getMaxRepetitionLevel() > 0) {
      REPETITIONS.set(writer, repetitions);
    }
    if (column.getMaxDefinitionLevel() > 0) {
      DEFINITIONS.set(writer, definitions);
    }
    VALUES.set(writer, ofValues);
  }

  @Override
  public void replaceCompressor() {
    PageCompressor.offerTo(writer);
  }

  @Override
  public int addToPage(int rows, int entries) {
    ROW_COUNT.addInt(writer, rows);
    return VALUE_COUNT.addInt(writer, entries);
  }

  @Override
  public void setSizeStatistics(long[] repetitions, long[] definitions, long unencodedBytes) {
    parquet.setSizeStatistics(writer, repetitions, definitions, unencodedBytes);
  }

  private Optional<String> unknownLevels(HostField levels, int maxLevel) {
    return KnownColumnParts.ofLevels(levels.get(writer), maxLevel);
  }

  @SuppressWarnings("unchecked") // Its class is a shaded map of floats, or doubles, to ints.
  private static Map<Number, Integer> floatingTable(ValuesWriter dictionary) {
    return (Map<Number, Integer>)
        (dictionary instanceof PlainFloatDictionaryValuesWriter ? FLOAT_TABLE : DOUBLE_TABLE)
            .get(dictionary);
  }
}
