package io.rowview.advice.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.text.JsonDialect;
import io.rowview.engine.task.Task;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** CSV and JSON against stock's, and the pieces that a codec would get. */
class TextParityTest {
  /** What strings are made of, as Latin-1 spells their bytes. Some are not valid in UTF-8. */
  private static final String[] PIECES = {
    "a",
    "b",
    "xyz01234",
    " ",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    "\u001F",
    "\u007F",
    "\"",
    "\\",
    ",",
    ";",
    "|",
    "'",
    "#",
    "/",
    "-",
    " ".repeat(400),
    "\u00C2\u00A7",
    "\u00E2\u0082\u00AC",
    "\u00F0\u009F\u0098\u0080",
    "\u00E2\u0080\u00A8",
    "\u00EF\u00BF\u00BD",
    "\u00C2",
    "\u00A7",
    "\u00C0\u0080",
    "\u00ED\u00A0\u0080",
    "\u00E0\u0080\u0080",
    "\u00F4\u0090\u0080\u0080",
    "\u00F0\u009F"
  };

  @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
  void writesStocksTextForRandomTables(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    if (!JsonDialect.hasObjectsAsKeys(Shape.of(schema).orElseThrow())) {
      assertThat(check(data, schema, data.rows(schema, data.oneOf(0, 1, 100, 700)))).isEmpty();
    }
  }

  @Property(tries = 3, seed = "6", shrinking = ShrinkingMode.OFF)
  void writesStocksTextForSparseWideStructs(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.wideStructs();
    assertThat(check(data, schema, data.rows(schema, 300))).isEmpty();
  }

  @Example
  void countsEachValueThatSparkRenders() {
    StructType schema = StructType.fromDDL("d double");
    int[] next = {0};
    List<InternalRow> rows = rows(schema, 500, () -> next[0]++ % 100 == 0 ? Double.NaN : 1.5);
    for (String format : List.of("csv", "json")) {
      InTask.run(
          () -> {
            new TextFiles(format.equals("json"), schema, Map.of(), false).patched(rows);
            assertThat(InTask.task().counters().valueFallbacks()).isEqualTo(Map.of(format, 5L));
            assertThat(InTask.task().counters().fallbacks()).isEmpty();
          });
    }
  }

  /** Each row has a NaN, which is counted if the row is rendered here. */
  @Example
  void rendersLongRowsItselfAsFarAsTheBudgetAllows() {
    StructType schema = StructType.fromDDL("d double, a array<bigint>");
    long[] numbers = new long[15_000];
    Arrays.fill(numbers, Long.MAX_VALUE);
    InternalRow row =
        new GenericInternalRow(new Object[] {Double.NaN, new GenericArrayData(numbers)});
    List<InternalRow> rows = RandomData.unsafe(schema, List.of(row, row, row));
    TextFiles files = new TextFiles(true, schema, Map.of(), false);
    for (boolean hasRoom : List.of(true, false)) {
      InTask.run(
          () -> {
            InTask.leaveOfBudget(hasRoom ? 1 << 21 : 0);
            assertSame(new String(files.stock(rows), ISO_8859_1), files.patched(rows), files);
            Task task = InTask.task();
            assertThat(hasRoom ? task.counters().valueFallbacks() : task.counters().fallbacks())
                .isEqualTo(Map.of("json", 3L));
            assertThat(hasRoom ? task.counters().fallbacks() : task.counters().valueFallbacks())
                .isEmpty();
          });
    }
  }

  @Example
  void rendersRowsThatAreLongByTheirNamesItself() {
    StructType schema = new StructType();
    for (int i = 0; i < 30; i++) {
      schema = schema.add("n".repeat(10_000) + i, "int");
    }
    List<InternalRow> rows = rows(schema, 3, () -> 7);
    TextFiles files = new TextFiles(true, schema, Map.of(), false);
    InTask.run(
        () -> {
          assertSame(new String(files.stock(rows), ISO_8859_1), files.patched(rows), files);
          assertThat(InTask.task().counters().fallbacks()).isEmpty();
        });
  }

  @Example
  void failsAsStockDoesOnAVariantAfterSoundOnes() {
    StructType schema = StructType.fromDDL("v variant");
    int[] next = {0};
    List<InternalRow> rows =
        rows(
            schema,
            100,
            () ->
                new VariantVal(
                    next[0]++ == 50 ? new byte[] {-1} : new byte[] {12, 1}, new byte[] {1, 0, 0}));
    TextFiles files = new TextFiles(true, schema, Map.of(), false);
    InTask.run(
        () -> {
          Throwable stock = catchThrowable(() -> files.stock(rows));
          assertThat(catchThrowable(() -> files.patched(rows)))
              .hasSameClassAs(stock)
              .hasMessage(stock.getMessage());
          assertThat(InTask.task().counters().fallbacks()).isEqualTo(Map.of("json", 1L));
        });
  }

  @Example
  void spellsATimeWithAVeryLongPattern() {
    StructType schema = StructType.fromDDL("d date");
    List<InternalRow> rows = rows(schema, 3, () -> 7);
    TextFiles files =
        new TextFiles(
            true, schema, Map.of("dateFormat", "yyyy'" + "x".repeat(5000) + "'dd"), false);
    InTask.run(
        () -> assertSame(new String(files.stock(rows), ISO_8859_1), files.patched(rows), files));
  }

  @Property(tries = 1500, seed = "2", shrinking = ShrinkingMode.OFF)
  void quotesAwkwardStringsAsStockDoes(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = new StructType().add(awkward(data, 3).toString(), "string");
    for (int more = data.oneOf(0, 2); more > 0; more--) {
      schema = schema.add("c" + more, "string");
    }
    int longest = data.oneOf(2, 4, 12);
    assertThat(
            check(
                data,
                schema,
                rows(
                    schema,
                    150,
                    () -> data.random().nextInt(9) == 0 ? null : awkward(data, longest))))
        .isEmpty();
  }

  @Property(tries = 30, seed = "3", shrinking = ShrinkingMode.OFF)
  void leavesVeryLongRowsToStockInTheirPlace(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = StructType.fromDDL("a string, b string");
    check(
        data,
        schema,
        rows(schema, 20, () -> awkward(data, 5).repeat(data.oneOf(1, 1, 1, 700, 30_000))));
  }

  @Property(tries = 60, seed = "4", shrinking = ShrinkingMode.OFF)
  void spellsNumbersAsStockDoes(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    Random random = data.random();
    LongSupplier any = () -> random.nextLong() >> random.nextInt(64);
    int scale = random.nextInt(19);
    StructType schema =
        StructType.fromDDL(
            "a bigint, b double, c double, d decimal(18, %d), e decimal(38, %d)"
                .formatted(scale, 2 * scale));
    List<InternalRow> rows =
        Stream.<InternalRow>generate(
                () ->
                    new GenericInternalRow(
                        new Object[] {
                          data.oneOf(any.getAsLong(), any.getAsLong(), Long.MIN_VALUE),
                          any.getAsLong() / Math.pow(10, random.nextInt(9)),
                          data.oneOf(
                              Double.longBitsToDouble(random.nextLong()),
                              Math.scalb(1.0, random.nextInt(-12, 26)),
                              1e7,
                              1e-3,
                              -0.0,
                              Double.NaN),
                          Decimal.apply(any.getAsLong() % 1_000_000_000_000_000_000L, 18, scale),
                          Decimal.apply(
                              new BigDecimal(
                                  BigInteger.valueOf(any.getAsLong())
                                      .shiftLeft(data.oneOf(0, 1, 60)),
                                  2 * scale),
                              38,
                              2 * scale)
                        }))
            .limit(1000)
            .toList();
    assertThat(check(data, schema, rows)).isEmpty();
  }

  @Property(tries = 150, seed = "5", shrinking = ShrinkingMode.OFF)
  void spellsTimesAsStockDoes(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = StructType.fromDDL("a timestamp, b timestamp_ntz, c date");
    long days = data.oneOf(2, 30_000, 3_500_000);
    long micros = days * 86_400_000_000L;
    Random random = data.random();
    List<InternalRow> rows =
        Stream.<InternalRow>generate(
                () ->
                    new GenericInternalRow(
                        new Object[] {
                          random.nextLong(-micros, micros),
                          random.nextLong(-micros, micros),
                          (int) random.nextLong(-days, days)
                        }))
            .limit(200)
            .toList();
    assertThat(check(data, schema, rows)).isEmpty();
  }

  /** Returns the number of rows that were left to Spark, by patch. */
  private static Map<String, Long> check(
      RandomData data, StructType schema, List<InternalRow> given) {
    try (InTask task = new InTask()) {
      InTask.leaveOfBudget(data.oneOf(0, 3000, 1 << 20));
      List<InternalRow> rows = RandomData.unsafe(schema, given);
      TextFiles files =
          new TextFiles(
              data.oneOf(false, false, true), schema, randomOptions(data), data.oneOf(false, true));
      String stock = new String(files.stock(rows), ISO_8859_1);
      assertSame(stock, files.patched(rows), files);
      assertSame(stock, files.patchedFromBatches(rows, data), files);
      return InTask.task().counters().fallbacks();
    }
  }

  private static void assertSame(String stock, byte[] bytes, TextFiles files) {
    String patched = new String(bytes, ISO_8859_1);
    int from = Math.max(0, StringUtils.indexOfDifference(stock, patched) - 60);
    assertThat(StringUtils.mid(patched, from, 120))
        .as("from %d, with %s", from, files)
        .isEqualTo(StringUtils.mid(stock, from, 120));
  }

  private static List<InternalRow> rows(StructType schema, int count, Supplier<Object> values) {
    return Stream.<InternalRow>generate(
            () -> new GenericInternalRow(Stream.generate(values).limit(schema.length()).toArray()))
        .limit(count)
        .toList();
  }

  private static UTF8String awkward(RandomData data, int longest) {
    int kinds = data.oneOf(5, 20, PIECES.length);
    return UTF8String.fromBytes(
        data.random()
            .ints(data.random().nextInt(longest + 1), 0, kinds)
            .mapToObj(i -> PIECES[i])
            .collect(joining())
            .getBytes(ISO_8859_1));
  }

  private static Map<String, String> randomOptions(RandomData data) {
    Map<String, String> options = new HashMap<>();
    BiConsumer<String, List<String>> perhaps =
        (name, values) -> {
          if (data.random().nextInt(3) == 0) {
            options.put(name, values.get(data.random().nextInt(values.size())));
          }
        };
    perhaps.accept("sep", List.of(";", "\t", " ", "||", "\u00A7", ".", "-", "a,", "\u0001"));
    perhaps.accept("quote", List.of("'", "", " ", "1"));
    perhaps.accept("escape", List.of("\"", "", "/", " "));
    perhaps.accept("charToEscapeQuoteEscaping", List.of("'", "\\"));
    perhaps.accept("comment", List.of("-", " ", "a"));
    perhaps.accept("lineSep", List.of("\r\n", "\r", ";", "|\n"));
    perhaps.accept("nullValue", List.of("NULL", "\\N", " ", "a,\"", "\"\""));
    perhaps.accept("emptyValue", List.of("", "-", " ", "\"a\""));
    for (String flag :
        List.of(
            "header",
            "quoteAll",
            "escapeQuotes",
            "ignoreLeadingWhiteSpace",
            "ignoreTrailingWhiteSpace",
            "ignoreNullFields")) {
      perhaps.accept(flag, List.of("true", "false"));
    }
    perhaps.accept(
        "timeZone",
        List.of(
            "America/St_Johns", "Europe/Amsterdam", "Asia/Kathmandu", "-00:30", "Pacific/Apia"));
    perhaps.accept(
        "dateFormat", List.of("M/d/yy", "dd MMM, yyyy", "yyyyMMdd", "EEE D G y", "d''M [d]"));
    List<String> local =
        List.of(
            "yyyy-MM-dd HH:mm:ss",
            "H:m:s.S",
            "hh:mm a '\"a long \u20AC text\"'",
            "ss.SSSSSSSSS",
            "h 'o''clock'",
            "HH[:mm[XXX]]");
    perhaps.accept("timestampNTZFormat", local);
    perhaps.accept("timestampFormat", local);
    perhaps.accept("timestampFormat", List.of("HHmmZ", "ss.SSSSSSXXX", "HH X", "HHXXXXX", "HH z"));
    return options;
  }
}
