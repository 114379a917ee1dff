package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.AlwaysFalse;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records at the edges of the narrow grammar. Each load must give Spark's rows and errors. */
class OddRecordsTest {
  private static final String STRINGS = "a string, b string";

  @Test
  void keepsAByteOrderMarkThatIsNotOnTheFirstLine() {
    assertThat(Load.csv(STRINGS).compare("a,b\n\uFEFFc,d\n").fallbacks()).isOne();
  }

  @Test
  void leavesToSparkASkippedFieldThatItsTokenizerMisreads() {
    Load load = Load.csv("a string, b string, c string");
    load.required = StructType.fromDDL("c string");
    assertThat(load.compare("1,2,3\n\"x\\\\\",\",y\",z\n\"x\\\\\",\"y\",z\n").fallbacks()).isOne();
  }

  @Test
  void failsWhereSparksTokenizerFailsOnItsFirstLine() {
    Load load = Load.csv(STRINGS, "ignoreTrailingWhiteSpace", "true");
    assertThat(load.compare("\" \",b\nc,d\n").error()).contains("StringIndexOutOfBounds");
    assertThat(load.compare("c,d\n\" \",b\n").error()).isEmpty();
  }

  @Test
  void readsABlankLastFieldByTheEndOfTheLineBefore() {
    Load load =
        Load.csv(
            STRINGS,
            "nullValue",
            "NA",
            "ignoreLeadingWhiteSpace",
            "true",
            "ignoreTrailingWhiteSpace",
            "true");
    Load.Result result = load.compare("a,\"b\"\n, \na,b\n, \n");
    assertThat(result.rows())
        .map(row -> row.isNullAt(1))
        .containsExactly(false, false, false, true);
  }

  @Test
  void beginsAMessageWhereSparksTokenizerHasLeftTheLastOne() {
    List<byte[]> messages =
        Stream.of("a,b", "c,d\uFFFFmore", "first,second", "e,f")
            .map(text -> text.getBytes(UTF_8))
            .toList();
    assertThat(Load.csv(STRINGS).compareExpression(messages).fallbacks()).isEqualTo(2);
  }

  @Test
  void givesAnExpressionObjectsThatLastAndThatHashAsSparksDo() {
    Load load = Load.json("n int, d decimal(9, 2), s struct<a: array<string>, x: double>");
    String message = "{\"n\":%d,\"d\":1.5,\"s\":{\"a\":[\"v%<d\",null],\"x\":0.5}}";
    List<byte[]> messages =
        IntStream.range(0, 500).mapToObj(i -> message.formatted(i).getBytes(UTF_8)).toList();
    assertThat(load.compareExpression(messages).fallbacks()).isZero();
    assertThat(new HashSet<>(load.objectsOf(messages, true)))
        .hasSize(500)
        .isEqualTo(new HashSet<>(load.objectsOf(messages, false)));
  }

  @Test
  void keepsAnObjectThatLeavesOutAFilteredField() {
    Load load = Load.json("a int, b int");
    load.filters.add(new IsNotNull("a"));
    Load.Result result = load.compare("{\"a\":null}\n{\"b\":1}\n{\"a\":2}");
    assertThat(result.rows()).hasSize(2);
    assertThat(result.fallbacks()).isZero();
  }

  @Test
  void keepsTheSourceOfAValueThatIsReadAsAStringOnlyWhereSparkDoes() {
    String record = "{\"a\": {\"k\": [1, 2.50]}, \"b\": 1.10}";
    assertThat(Load.json(STRINGS).compare(record).fallbacks()).isZero();
    assertThat(Load.json(STRINGS, "encoding", "UTF-8").compare(record).fallbacks()).isOne();
    assertThat(Load.json(STRINGS).compareExpression(List.of(record.getBytes(UTF_8))).fallbacks())
        .isOne();
  }

  @Test
  void takesANameWithJacksonsPaddingForOneThatWasMetBefore() {
    String padded = "{\"\u00ffa\":\"2\"}\n{\"a\":\"3\",\"\u00ffxyz\":0}\n";
    String clean = "{\"a\":\"1\",\"xyz\":0}\n";
    Load.Result met = Load.json(STRINGS).compare((clean + padded + clean).getBytes(ISO_8859_1));
    assertThat(met.rows()).map(row -> row.isNullAt(0)).containsExactly(false, false, false, false);
    assertThat(met.fallbacks()).isEqualTo(3);

    Load.Result unmet = Load.json(STRINGS).compare(("{}\n" + padded).getBytes(ISO_8859_1));
    assertThat(unmet.rows()).map(row -> row.isNullAt(0)).containsExactly(true, true, true);
  }

  @Test
  void leavesDeepAndLongRecordsToSpark() {
    String deep = "{\"other\":" + "[".repeat(5000) + "]".repeat(5000) + "}\n";
    String wide = "{\"a\":\"" + "x".repeat(3 << 20) + "\"}\n";
    Load.Result result = Load.json(STRINGS).compare("{}\n" + deep + wide + "{}\n");
    assertThat(result.rows()).hasSize(4);
    assertThat(result.fallbacks()).isEqualTo(2);
  }

  @Test
  void leavesToSparkAShortRecordThatStandsForVeryManyNulls() {
    String fields =
        IntStream.range(0, 300).mapToObj(i -> "f" + i + ": int").collect(Collectors.joining(","));
    Load load = Load.json("a array<struct<" + fields + ">>");
    assertThat(load.compare("{\"a\":[" + "{},".repeat(2000) + "{}]}\n{\"a\":[{}]}").fallbacks())
        .isOne();
  }

  @Test
  void triesFewRecordsWhileAllAreOddAndAllOnceOneIsClean() {
    Load.Result result = Load.csv("a int").compare("x\n".repeat(100) + "1\n".repeat(1000));
    assertThat(result.fallbacks()).isEqualTo(128);
  }

  @ParameterizedTest
  @CsvSource({
    "date, 1996-03",
    "date, 1996-3-5 10:00",
    "timestamp, 1996-03",
    "timestamp, 2026-01-02 03:04:05 UTC",
    "timestamp, 2026-01-02T03:04:05 America/Los_Angeles",
    "timestamp_ntz, 2026-1-2 3:4"
  })
  void givesSparkOnlyTheValueOfATimeInARareForm(String type, String value) {
    Load csv = Load.csv("t " + type, "preferDate", "false");
    assertThat(csv.compare((value + "\n").repeat(100)).fallbacks()).isZero();
    assertThat(Load.json("t " + type).compare("{\"t\":\"" + value + "\"}").fallbacks()).isZero();
  }

  @Test
  void asksSparksFormatterSeldomOnceItHasFailed() {
    String rare = "1996-03\n1996-03-01\n";
    assertThat(Load.csv("t timestamp").compare("never\n" + rare.repeat(100)).fallbacks())
        .isEqualTo(33);
  }

  @Test
  void handsOnTheRowsBeforeTheOneThatFails() {
    Load.Result result =
        Load.csv("a int", "mode", "FAILFAST").compare("1\n".repeat(9000) + "x\n2\n");
    assertThat(result.rows()).hasSize(9000);
    assertThat(result.error()).contains("NumberFormatException");
  }

  @Test
  void readsMultiLineRecordsAcrossItsBuffers() {
    Load load =
        Load.csv("n int, s string, _corrupt_record string", "multiLine", "true", "header", "true");
    String clean = "1,\"é\r\nb\"\r\n".repeat(20_000) + "2,\"" + "long\n".repeat(40_000) + "\"\r\n";
    Load.Result result =
        load.compare("n,s\r\n" + clean + "x,\"a\r\nb\"\r\n" + clean + "3,\"a\"b\r\n4,c");
    assertThat(result.rows()).hasSize(40_005);
    assertThat(result.fallbacks()).as("one record, and the rest of the file").isEqualTo(2);
  }

  @Test
  void losesTheMultiLineRecordBeforeOneOnWhichSparksTokenizerFails() {
    Load load = Load.csv(STRINGS, "multiLine", "true", "unescapedQuoteHandling", "RAISE_ERROR");
    Load.Result result = load.compare("first,1\nsecond,2\n\"third\"x,3\n");
    assertThat(result.rows()).hasSize(1);
    assertThat(result.error()).contains("TextParsingException");
  }

  @Test
  void declinesMultiLineWhereSparksTrimmingRunsBackBeyondAField() {
    Load load =
        Load.csv(
            STRINGS, "multiLine", "true", "header", "true", "ignoreTrailingWhiteSpace", "true");
    Load.Result result = load.compare("first,second\n\n\t,x\r\nlast,row\n");
    assertThat(result.rows()).hasSize(2);
    assertThat(result.declined()).endsWith("trimming on one side");
  }

  @ParameterizedTest
  @CsvSource({
    "encoding, ISO-8859-1",
    "locale, de-DE",
    "quote, «",
    "charToEscapeQuoteEscaping, ^",
    "inputBufferSize, 128",
    "unescapedQuoteHandling, BACK_TO_DELIMITER"
  })
  void declinesAnotherOptionByItsName(String option, String value) {
    assertThat(Load.csv("d decimal(9, 2)", option, value).compare("1\n").declined())
        .isEqualTo("unsupported-setting: " + option);
  }

  @Test
  void declinesWhatItCannotParseOrFilter() {
    assertThat(Load.json("a array<binary>").compare("{}").declined())
        .isEqualTo("unsupported-type: binary");
    assertThat(Load.json("a int", "maxNestingDepth", "3").compare("{}").declined())
        .endsWith("maxNestingDepth");
    assertThat(Load.csv("a date", "dateFormat", "yyyy-ww").compare("1").declined())
        .endsWith("pattern of date");
    Load counted = Load.json("v variant", "singleVariantColumn", "v", "mode", "DROPMALFORMED");
    counted.required = new StructType();
    assertThat(counted.compare("{\"a\":1,\"a\":2}\n{}").declined()).endsWith("singleVariantColumn");
    Load filtered = Load.csv("a int");
    filtered.filters.add(new AlwaysFalse());
    assertThat(filtered.compare("1").declined()).endsWith("a pushed filter on no column");
  }
}
