package io.rowview.advice.text;

import static io.rowview.advice.Rows.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases that random data seldom or never meets. */
class TextEdgeCasesTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesStocksTextFromASourcesDictionaries(boolean json) {
    StructType schema =
        StructType.fromDDL(
            "s string, n int, b boolean, d decimal(9, 2)"
                + (json
                    ? ", a array<struct<t: string, u: array<float>>>, m map<date, decimal(5, 1)>"
                    : ""));
    TextFiles files = new TextFiles(json, schema, Map.of("ignoreNullFields", "false"), false);
    for (long budget : new long[] {0, 3000, 30_000, 1 << 20, 1 << 22}) {
      RandomData data = new RandomData(budget);
      List<InternalRow> rows = data.rows(schema, 700);
      InTask.run(
          () -> {
            InTask.leaveOfBudget(budget);
            assertSame(files, rows, files.patchedFromDictionaries(rows, data.random()));
            assertThat(InTask.task().counters().fallbacks()).isEmpty();
          });
    }
  }

  @Test
  void spellsNumbersAroundEachPowerOfTen() {
    long[] powers = LongStream.iterate(1, power -> power * 10).limit(19).toArray();
    assertSameText("n bigint", Map.of(), rows(57, i -> powers[i / 3] + i % 3 - 1));
  }

  /** The text of a day's first time is kept, and later times replace its digits if they fit. */
  @ParameterizedTest
  @ValueSource(strings = {"yyyy-MM-dd HH:mm:ss.SSSXXX", "H:m:s", "hh:mm", "HH a", " HH:mm "})
  void spellsManyTimesOfOneDay(String pattern) {
    assertSameText(
        "t timestamp",
        Map.of("timestampFormat", pattern, "timeZone", "Europe/Amsterdam"),
        rows(200, i -> 1_711_800_000_000_000L + i * 987_654_321L));
  }

  @Test
  void replacesInvalidUtf8AtEachBoundOfItsRanges() {
    int[] leads = {0x7F, 0x80, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5};
    int[] seconds = {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0};
    assertSameText(
        "s string",
        Map.of(),
        rows(
            4 * seconds.length * leads.length,
            i -> {
              byte[] bytes = {
                (byte) leads[i / 4 / seconds.length],
                (byte) seconds[i / 4 % seconds.length],
                -128,
                -128
              };
              return UTF8String.fromBytes(bytes, 0, 1 + i % 4);
            }));
  }

  @Test
  void quotesANumberThatStartsLikeAComment() {
    assertSameText("n int", Map.of("comment", "-"), rows(3, i -> i - 1));
  }

  private static void assertSameText(
      String schema, Map<String, String> options, List<InternalRow> rows) {
    for (boolean json : List.of(true, false)) {
      TextFiles files = new TextFiles(json, StructType.fromDDL(schema), options, false);
      InTask.run(
          () -> {
            assertSame(files, rows, files.patched(rows));
            assertThat(InTask.task().counters().fallbacks()).isEmpty();
          });
    }
  }

  private static void assertSame(TextFiles files, List<InternalRow> rows, byte[] patched) {
    assertThat(new String(patched, ISO_8859_1))
        .isEqualTo(new String(files.stock(rows), ISO_8859_1));
  }
}
