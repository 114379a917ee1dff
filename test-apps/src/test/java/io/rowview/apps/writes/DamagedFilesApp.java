package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.DamagedFile;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whole writes of damaged Parquet files give stock's error, or stock's bytes. */
public final class DamagedFilesApp {
  private static final int FILES = Integer.getInteger("apps.damages", 16);
  private static final String GENERATED_CODE = "spark.sql.codegen.wholeStage";
  private static final String V1_SOURCES = "spark.sql.sources.useV1SourceList";
  private static final String BAD_ID = "ArrayIndexOutOfBoundsException";

  /** Five entries take three bits, so a spoilt byte has ids past the dictionary's end. */
  private static final String FIVE_VALUES =
      """
      select id, id % 5 n, string(id % 5) s, array(id % 5) a
      from range(0, 8192, 1, 1)""";

  /** A damaged length can make Spark's own reader ask for gigabytes. */
  @RegisterExtension
  static final Spark spark = new Spark().set("spark.executor.killOnFatalError.depth", 0);

  @TestFactory
  Stream<DynamicTest> failsOnAnIdPastTheDictionaryWhereStockReadsIt() throws Exception {
    DamagedFile file = new DamagedFile(spark, Write.of("five values", FIVE_VALUES));
    file.withBadLastIds("n").createOrReplaceTempView("bad_number");
    file.withBadLastIds("s").createOrReplaceTempView("bad_string");
    file.withBadLastIds("a.list.element").createOrReplaceTempView("bad_element");
    String dropsThem = "select * from bad_number where id % 8192 < 8189";
    Stream<Write> writes =
        Stream.of(
            Write.of("numbers", "select * from bad_number"),
            Write.of("strings, to ORC", "select * from bad_string").format("orc"),
            Write.of("elements, to JSON", "select * from bad_element").format("json"),
            Write.of("partitioned", "select * from bad_string").partitionBy("n"),
            Write.of("sorted", "select * from bad_number sort by s, id"),
            Write.of(
                "before an error in the same row",
                "select n, if(id >= 8189, raise_error('later'), 1) x from bad_number"),
            Write.of(
                "read by a filter that drops the row",
                "select * from bad_number where if(n is null, false, id % 8192 < 8189)"),
            Write.of("converted before a filter drops the row", dropsThem)
                .set(GENERATED_CODE, false),
            Write.of(
                    "the same, by a V2 scan",
                    unused -> file.withBadLastIds("s").where("id % 8192 < 8189"))
                .set(GENERATED_CODE, false)
                .set(V1_SOURCES, ""));
    return Parity.tests(
        spark,
        Stream.concat(
            writes.map(write -> write.uses("views").failsWith(BAD_ID)),
            Stream.of(
                Write.of("never read, in a row that a filter drops", dropsThem).fromBatches())));
  }

  @Full
  @TestFactory
  Stream<DynamicTest> matchesStockOnRandomDamage() throws Exception {
    spark.prepare(Input.FLAT, Input.NESTED);
    List<DamagedFile> files = new ArrayList<>();
    for (String query :
        List.of(
            "select id, k, bool, i8, i32, f32, word, text, bytes, day, instant from {FLAT}",
            "select id, k, d7, d17, d38, cast(k as decimal(30, 1)) few, array(d7) ds, map(k * 1.5, i16) m from {FLAT}",
            "select * from {NESTED}")) {
      files.add(new DamagedFile(spark, Write.of("sound", query).smallPages()));
      files.add(
          new DamagedFile(spark, Write.of("sound", query).option("parquet.writer.version", "v2")));
    }
    List<Outcome> outcomes = new ArrayList<>();
    long first = Long.getLong("apps.seed", 1);
    return Stream.concat(
        LongStream.range(first, first + FILES)
            .mapToObj(seed -> dynamicTest("seed " + seed, () -> outcomes.add(check(files, seed)))),
        Stream.of(
            dynamicTest(
                "some writes from batches failed, and some did not",
                () ->
                    assertThat(outcomes)
                        .filteredOn(outcome -> outcome.report().get(0).patches().contains("views"))
                        .map(outcome -> outcome.error() == null)
                        .contains(true, false))));
  }

  private static Outcome check(List<DamagedFile> files, long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    DamagedFile file = files.get(random.nextInt(files.size()));
    long damage = random.nextLong();
    String query =
        oneOf(
            random,
            "select * from damaged",
            "select * from damaged",
            "select *, k * 2 twice from damaged where pmod(id, 9) = 0",
            "select *, explode(array_repeat(k, int(pmod(id, 3)))) e from damaged",
            "select /*+ broadcast(d) */ * from damaged join (select id j from range(2)) d on k = j",
            "select * from damaged sort by k, id");
    Write write =
        Write.of(
                "seed " + seed,
                unused -> {
                  file.withRandomDamage(new SplittableRandom(damage))
                      .createOrReplaceTempView("damaged");
                  return spark.sql(query);
                })
            .format(oneOf(random, "parquet", "parquet", "orc", "json"))
            .set(GENERATED_CODE, random.nextInt(4) > 0)
            .set(V1_SOURCES, oneOf(random, "parquet,orc,json", "parquet,orc,json", ""))
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
            .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
            .set(Spark.VERIFY, random.nextInt(5) == 0 ? 1 : 0);
    if (random.nextInt(4) == 0) {
      write.partitionBy("k");
    }
    Outcome stock = spark.runStock(write);
    return Parity.check(
        stock.error() == null ? write : write.failsWith(""), stock, spark.run(write));
  }

  private static String oneOf(SplittableRandom random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
