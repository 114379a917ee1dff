package io.rowview.advice.parquet.writer;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The classes that parquet-java writes a column of each physical type with. */
final class KnownColumnParts {
  private static final String COLUMN = "org.apache.parquet.column.";
  private static final String VALUES = COLUMN + "values.";
  private static final String DICTIONARY = VALUES + "dictionary.DictionaryValuesWriter$Plain";
  private static final String SPLIT = VALUES + "bytestreamsplit.ByteStreamSplitValuesWriter$";
  private static final String PLAIN = VALUES + "plain.PlainValuesWriter";
  private static final String FIXED = VALUES + "plain.FixedLenByteArrayPlainValuesWriter";
  private static final String RUNS = VALUES + "rle.RunLengthBitPackingHybridValuesWriter";
  private static final String DELTAS = VALUES + "delta.DeltaBinaryPackingValuesWriterFor";
  private static final String PREFIXES = VALUES + "deltastrings.DeltaByteArrayWriter";
  private static final String V2_COLUMN = COLUMN + "impl.ColumnWriterV2";
  private static final String STATISTICS = COLUMN + "statistics.";

  private static final Set<String> COLUMN_WRITERS =
      Set.of(COLUMN + "impl.ColumnWriterV1", V2_COLUMN);
  private static final Set<String> FALLBACKS = Set.of(FallbackValuesWriter.class.getName());
  private static final Set<String> NO_LEVELS = Set.of(VALUES + "bitpacking.DevNullValuesWriter");
  private static final Set<String> LEVELS = Set.of(RUNS, V2_COLUMN + "$RLEWriterForV2");

  private static final Set<String> ALL_STATISTICS =
      Stream.of("Boolean", "Int", "Long", "Float", "Double", "Binary", "Noop")
          .map(kind -> STATISTICS + kind + "Statistics")
          .collect(Collectors.toUnmodifiableSet());

  private KnownColumnParts() {}

  static Optional<String> ofWriter(Object columnWriter) {
    return unless(COLUMN_WRITERS, columnWriter);
  }

  static Optional<String> ofLevels(Object writer, int maxLevel) {
    return unless(maxLevel == 0 ? NO_LEVELS : LEVELS, writer);
  }

  static Optional<String> ofStatistics(Object statistics) {
    return unless(ALL_STATISTICS, statistics);
  }

  static boolean isVersionTwo(Object columnWriter) {
    return columnWriter.getClass().getName().equals(V2_COLUMN);
  }

  static Optional<String> ofValues(
      ValuesWriter writer, PrimitiveTypeName type, boolean versionTwo) {
    Set<String> plain = directWriters(type, versionTwo);
    return writer instanceof FallbackValuesWriter<?, ?> both
        ? unless(FALLBACKS, both)
            .or(() -> unless(dictionaries(type, versionTwo), both.initialWriter))
            .or(() -> unless(plain, both.fallBackWriter))
        : unless(plain, writer);
  }

  private static Set<String> directWriters(PrimitiveTypeName type, boolean versionTwo) {
    return switch (type) {
      case BOOLEAN -> Set.of(versionTwo ? RUNS : VALUES + "plain.BooleanPlainValuesWriter");
      case INT32 -> Set.of(versionTwo ? DELTAS + "Integer" : PLAIN, split("Integer"));
      case INT64 -> Set.of(versionTwo ? DELTAS + "Long" : PLAIN, split("Long"));
      case FLOAT -> Set.of(PLAIN, split("Float"));
      case DOUBLE -> Set.of(PLAIN, split("Double"));
      case BINARY -> Set.of(versionTwo ? PREFIXES : PLAIN);
      case INT96 -> Set.of(FIXED);
      case FIXED_LEN_BYTE_ARRAY ->
          Set.of(versionTwo ? PREFIXES : FIXED, split("FixedLenByteArray"));
    };
  }

  private static Set<String> dictionaries(PrimitiveTypeName type, boolean versionTwo) {
    return switch (type) {
      case BOOLEAN -> Set.of();
      case INT32 -> dictionary("Integer");
      case INT64 -> dictionary("Long");
      case FLOAT -> dictionary("Float");
      case DOUBLE -> dictionary("Double");
      case BINARY -> dictionary("Binary");
      case INT96 -> dictionary("FixedLenArray");
      case FIXED_LEN_BYTE_ARRAY -> versionTwo ? dictionary("FixedLenArray") : Set.of();
    };
  }

  private static Optional<String> unless(Set<String> known, Object part) {
    String name = part.getClass().getName();
    return known.contains(name) ? Optional.empty() : Optional.of(name);
  }

  private static String split(String type) {
    return SPLIT + type + "ByteStreamSplitValuesWriter";
  }

  private static Set<String> dictionary(String type) {
    return Set.of(DICTIONARY + type + "DictionaryValuesWriter");
  }
}
