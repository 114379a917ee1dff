package io.rowview.bench.sweep;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A way in which a write can grow. At ten times its size, each has about 10 MB of rows. */
enum Dimension {
  ROWS(times -> table(Dimension.MIXED, 15_000 * times)),
  COLUMNS(times -> table(each(15 * times, "xxhash64(id, #) c#"), 8000)),
  DEPTH(times -> table(nested(3 * times) + " v", 10_000)),
  ARRAY_LENGTH(times -> table(hashes(3000 * times) + " v", 40)),
  /** Avro's maps have no other keys than strings. */
  MAP_LENGTH(
      times ->
          table(
              "map_from_arrays(cast(%1$s as array<string>), %1$s) v"
                  .formatted(hashes(1000 * times)),
              40)),
  VALUE_LENGTH(times -> table(text(32_000 * times) + " v", 32)),
  /** The long value is the key of the sort. */
  KEY_LENGTH(times -> "select " + text(32_000 * times) + " k, id from range(0, 32, 1, 1)"),
  NULL_COLUMNS(times -> table(each(8 * times, "if(id % 1000 = #, id, null) c#"), 16_000)),
  /** Their number in an array. */
  NULL_STRUCTS(
      times -> table("array_repeat(%s, %d) v".formatted(rareStruct(10), 1000 * times), 32)),
  /** The fields of a struct that one row in a thousand has. */
  NULL_STRUCT_WIDTH(times -> table(rareStruct(15 * times) + " v", 100_000)),
  /** Of partitions. */
  KEYS(times -> table(Dimension.MIXED + ", int(id % " + 10 * times + ") p", 80_000)),
  /** By {@code maxRecordsPerFile}. */
  FILES(times -> table(Dimension.MIXED, Dimension.ROWS_IN_FILES)),
  /** Each with other generated code. */
  QUERIES(times -> table(Dimension.MIXED, 6000));

  static final int ROWS_IN_FILES = 80_000;

  private static final String MIXED =
      "id, id / 8 d, hex(xxhash64(id, 1)) s, date_from_unix_date(int(id % 999)) t";

  @SuppressWarnings("ImmutableEnumChecker") // None has any state.
  private final IntFunction<String> query;

  Dimension(IntFunction<String> query) {
    this.query = query;
  }

  /** Its column {@code k} is the key to sort by. */
  String query(int times) {
    return query.apply(times);
  }

  boolean isNested() {
    return switch (this) {
      case DEPTH, ARRAY_LENGTH, MAP_LENGTH, NULL_STRUCTS, NULL_STRUCT_WIDTH -> true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static String table(String columns, int rows) {
    return "select xxhash64(id) k, " + columns + " from range(0, " + rows + ", 1, 1)";
  }

  /** In the expression, # stands for its number. */
  private static String each(int count, String expression) {
    return IntStream.range(0, count)
        .mapToObj(i -> expression.replace("#", Integer.toString(i)))
        .collect(joining(", "));
  }

  private static String nested(int depth) {
    if (depth == 0) {
      return "xxhash64(id, 1)";
    }
    String form = depth % 2 == 0 ? "array(%s)" : "named_struct('n', id, 'v', %s)";
    return form.formatted(nested(depth - 1));
  }

  private static String hashes(int count) {
    return "transform(sequence(1, " + count + "), i -> xxhash64(id, i))";
  }

  private static String text(int length) {
    return "array_join(transform(" + hashes(length / 16) + ", h -> hex(h)), '')";
  }

  private static String rareStruct(int fields) {
    return "if(id % 1000 = 5, named_struct(" + each(fields, "'f#', id + #") + "), null)";
  }
}
