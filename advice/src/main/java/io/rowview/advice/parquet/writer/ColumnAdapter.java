package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.engine.format.parquet.StockColumn;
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
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainFloatDictionaryValuesWriter;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.jspecify.annotations.Nullable;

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
  private final ValuesWriter values;

  ColumnAdapter(ParquetGeneration parquet, ColumnWriter writer) {
    this.parquet = parquet;
    this.writer = writer;
    this.values = (ValuesWriter) VALUES.get(writer);
  }

  @Override
  public Optional<String> unknownPart() {
    ColumnDescriptor column = (ColumnDescriptor) DESCRIPTOR.get(writer);
    return KnownColumnParts.ofValues(
            values,
            column.getPrimitiveType().getPrimitiveTypeName(),
            KnownColumnParts.isVersionTwo(writer))
        .or(
            () ->
                KnownColumnParts.ofLevels(REPETITIONS.get(writer), column.getMaxRepetitionLevel()))
        .or(
            () ->
                KnownColumnParts.ofLevels(DEFINITIONS.get(writer), column.getMaxDefinitionLevel()))
        .or(() -> KnownColumnParts.ofStatistics(statistics()));
  }

  @Override
  public Optional<ChunkSettings.Dictionary> dictionary() {
    if (!(values instanceof FallbackValuesWriter<?, ?> both)) {
      return Optional.empty();
    }
    ValuesWriter dictionary = both.initialWriter;
    return Optional.of(
        new ChunkSettings.Dictionary(
            (Integer) MAX_DICTIONARY_BYTES.get(dictionary), () -> floatingTable(dictionary)));
  }

  @Override
  public boolean splitsStreams() {
    return direct().getEncoding() == Encoding.BYTE_STREAM_SPLIT;
  }

  @Override
  public Optional<ChunkSettings.VersionTwo> versionTwo() {
    return KnownColumnParts.isVersionTwo(writer)
        ? Optional.of(new ChunkSettings.VersionTwo(values, direct()))
        : Optional.empty();
  }

  @Override
  public @Nullable BloomFilter bloomFilter() {
    return parquet.bloomFilterOf(writer);
  }

  @Override
  public Statistics<?> statistics() {
    return parquet.statisticsOf(writer);
  }

  @Override
  public void replaceRepetitions(ValuesWriter replacement) {
    REPETITIONS.set(writer, replacement);
  }

  @Override
  public void replaceDefinitions(ValuesWriter replacement) {
    DEFINITIONS.set(writer, replacement);
  }

  @Override
  public void replaceValues(ValuesWriter replacement) {
    VALUES.set(writer, replacement);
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

  private ValuesWriter direct() {
    return values instanceof FallbackValuesWriter<?, ?> both ? both.fallBackWriter : values;
  }

  @SuppressWarnings("unchecked") // Its class is a shaded map of floats, or doubles, to ints.
  private static Map<Number, Integer> floatingTable(ValuesWriter dictionary) {
    return (Map<Number, Integer>)
        (dictionary instanceof PlainFloatDictionaryValuesWriter ? FLOAT_TABLE : DOUBLE_TABLE)
            .get(dictionary);
  }
}
