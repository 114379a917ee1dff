package io.rowview.host;

import java.lang.reflect.Field;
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

/** parquet-java's writer of one column chunk. */
public final class StockColumn {
  private static final Class<?> WRITER =
      Private.type("org.apache.parquet.column.impl.ColumnWriterBase");
  private static final Field REPETITIONS = Private.field(WRITER, "repetitionLevelColumn");
  private static final Field DEFINITIONS = Private.field(WRITER, "definitionLevelColumn");
  private static final Field VALUES = Private.field(WRITER, "dataColumn");
  private static final Field VALUE_COUNT = Private.field(WRITER, "valueCount");
  private static final Field ROW_COUNT = Private.field(WRITER, "pageRowCount");
  private static final Field MAX_DICTIONARY_BYTES =
      Private.field(DictionaryValuesWriter.class, "maxDictionaryByteSize");

  /** From parquet-java 1.14 on, statistics and the bloom filter live in an object of their own. */
  private static final Optional<Field> COLLECTOR = Private.optionalField(WRITER, "collector");

  private static final Class<?> HOLDER = COLLECTOR.isPresent() ? COLLECTOR.get().getType() : WRITER;
  private static final Field STATISTICS = Private.field(HOLDER, "statistics");
  private static final Field BLOOM_FILTER = Private.field(HOLDER, "bloomFilter");
  private static final Field BLOOM_FILTER_WRITER = Private.field(HOLDER, "bloomFilterWriter");
  private static final Optional<SizeFields> SIZES =
      Private.optionalField(HOLDER, "sizeStatisticsBuilder").map(SizeFields::of);

  private record SizeFields(Field builder, Field repetitions, Field definitions, Field bytes) {
    static SizeFields of(Field builder) {
      return new SizeFields(
          builder,
          Private.field(builder.getType(), "repetitionLevelHistogram"),
          Private.field(builder.getType(), "definitionLevelHistogram"),
          Private.field(builder.getType(), "unencodedByteArrayDataBytes"));
    }
  }

  private final ColumnWriter writer;
  private final Object holder;
  private final ValuesWriter values;

  StockColumn(ColumnWriter writer) {
    this.writer = writer;
    this.holder = COLLECTOR.isPresent() ? Private.get(COLLECTOR.get(), writer) : writer;
    this.values = (ValuesWriter) Private.get(VALUES, writer);
  }

  static Optional<String> unknownPartOf(ColumnWriter writer) {
    return KnownColumnParts.ofWriter(writer).or(() -> new StockColumn(writer).unknownPart());
  }

  /** The class of a part that some factory has made, and that is not the one we imitate. */
  public Optional<String> unknownPart() {
    ColumnDescriptor column = (ColumnDescriptor) Private.get(writer, "path");
    return KnownColumnParts.ofValues(values, column.getPrimitiveType().getPrimitiveTypeName())
        .or(
            () ->
                KnownColumnParts.ofLevels(
                    Private.get(REPETITIONS, writer), column.getMaxRepetitionLevel()))
        .or(
            () ->
                KnownColumnParts.ofLevels(
                    Private.get(DEFINITIONS, writer), column.getMaxDefinitionLevel()))
        .or(() -> KnownColumnParts.ofStatistics(statistics()));
  }

  public boolean hasDictionary() {
    return values instanceof FallbackValuesWriter;
  }

  public int maxDictionaryBytes() {
    return (Integer) Private.get(MAX_DICTIONARY_BYTES, dictionaryWriter());
  }

  /** The dictionary's table, in a column of floats or doubles. */
  @SuppressWarnings("unchecked") // Its class is a shaded map of floats, or doubles, to ints.
  public Map<Number, Integer> floatingTable() {
    ValuesWriter dictionary = dictionaryWriter();
    boolean single = dictionary instanceof PlainFloatDictionaryValuesWriter;
    return (Map<Number, Integer>)
        Private.get(dictionary, single ? "floatDictionaryContent" : "doubleDictionaryContent");
  }

  public boolean splitsStreams() {
    ValuesWriter plain =
        values instanceof FallbackValuesWriter<?, ?> fallback ? fallback.fallBackWriter : values;
    return plain.getEncoding() == Encoding.BYTE_STREAM_SPLIT;
  }

  public @Nullable BloomFilter bloomFilter() {
    return Private.getNullable(BLOOM_FILTER_WRITER, holder) == null
        ? null
        : (BloomFilter) Private.get(BLOOM_FILTER, holder);
  }

  /** Those of the current page. */
  public Statistics<?> statistics() {
    return (Statistics<?>) Private.get(STATISTICS, holder);
  }

  public void replaceRepetitions(ValuesWriter replacement) {
    Private.set(REPETITIONS, writer, replacement);
  }

  public void replaceDefinitions(ValuesWriter replacement) {
    Private.set(DEFINITIONS, writer, replacement);
  }

  public void replaceValues(ValuesWriter replacement) {
    Private.set(VALUES, writer, replacement);
  }

  /** Counts more rows and entries in the current page, and returns all its entries. */
  public int addToPage(int rows, int entries) {
    Private.add(ROW_COUNT, writer, rows);
    return Private.add(VALUE_COUNT, writer, entries);
  }

  /** Sets the current page's size statistics, as far as this parquet-java keeps them. */
  public void setSizeStatistics(long[] repetitions, long[] definitions, long unencodedBytes) {
    if (SIZES.isPresent()) {
      SizeFields fields = SIZES.get();
      Object builder = Private.get(fields.builder(), holder);
      fill((long[]) Private.get(fields.repetitions(), builder), repetitions);
      fill((long[]) Private.get(fields.definitions(), builder), definitions);
      Private.set(fields.bytes(), builder, unencodedBytes);
    }
  }

  /** A histogram that parquet-java leaves out has no elements. */
  private static void fill(long[] histogram, long[] counts) {
    System.arraycopy(counts, 0, histogram, 0, histogram.length);
  }

  private ValuesWriter dictionaryWriter() {
    return ((FallbackValuesWriter<?, ?>) values).initialWriter;
  }
}
