package io.rowview.advice.parquet.writer;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import java.util.Map;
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

  private static final Map<PrimitiveTypeName, Set<String>> PLAIN_WRITERS =
      Map.of(
          BOOLEAN, Set.of(VALUES + "plain.BooleanPlainValuesWriter"),
          INT32, Set.of(PLAIN, split("Integer")),
          INT64, Set.of(PLAIN, split("Long")),
          FLOAT, Set.of(PLAIN, split("Float")),
          DOUBLE, Set.of(PLAIN, split("Double")),
          BINARY, Set.of(PLAIN),
          INT96, Set.of(FIXED),
          FIXED_LEN_BYTE_ARRAY, Set.of(FIXED, split("FixedLenByteArray")));

  private static final Map<PrimitiveTypeName, Set<String>> V2_WRITERS =
      Map.of(
          BOOLEAN, Set.of(RUNS),
          INT32, Set.of(DELTAS + "Integer", split("Integer")),
          INT64, Set.of(DELTAS + "Long", split("Long")),
          FLOAT, Set.of(PLAIN, split("Float")),
          DOUBLE, Set.of(PLAIN, split("Double")),
          BINARY, Set.of(PREFIXES),
          INT96, Set.of(FIXED),
          FIXED_LEN_BYTE_ARRAY, Set.of(PREFIXES, split("FixedLenByteArray")));

  private static final Map<PrimitiveTypeName, Set<String>> DICTIONARIES =
      Map.of(
          INT32,
          dictionary("Integer"),
          INT64,
          dictionary("Long"),
          FLOAT,
          dictionary("Float"),
          DOUBLE,
          dictionary("Double"),
          BINARY,
          dictionary("Binary"),
          INT96,
          dictionary("FixedLenArray"),
          FIXED_LEN_BYTE_ARRAY,
          dictionary("FixedLenArray"));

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
    Set<String> plain = (versionTwo ? V2_WRITERS : PLAIN_WRITERS).getOrDefault(type, Set.of());
    Set<String> dictionaries =
        type == FIXED_LEN_BYTE_ARRAY && !versionTwo
            ? Set.of()
            : DICTIONARIES.getOrDefault(type, Set.of());
    return writer instanceof FallbackValuesWriter<?, ?> both
        ? unless(FALLBACKS, both)
            .or(() -> unless(dictionaries, both.initialWriter))
            .or(() -> unless(plain, both.fallBackWriter))
        : unless(plain, writer);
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
