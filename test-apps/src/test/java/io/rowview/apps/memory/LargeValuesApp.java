package io.rowview.apps.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes that stock finishes in a heap of 1 GiB, from rows and then from batches. */
public final class LargeValuesApp {
  @RegisterExtension static final Spark spark = new Spark().watched();

  @BeforeAll
  void hasASmallHeap() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(1L << 30);
  }

  @Test
  void fitsAThousandColumns() throws Exception {
    String columns =
        IntStream.range(0, 999)
            .mapToObj(i -> (i % 4 == 0 ? "text" : i % 4 == 1 ? "sparse" : "id") + " c" + i)
            .collect(joining(", "));
    check(
        "columns",
        """
        select int(id %% 2) k, %s from (
          select id, string(id) text, if(id %% 9 = 0, id, null) sparse from range(2500))"""
            .formatted(columns),
        0);
  }

  @Test
  void fitsValuesOfAMegabyte() throws Exception {
    check(
        "values", "select int(id % 2) k, repeat(md5(string(id)), 32768) text from range(120)", 120);
  }

  @Test
  void fitsAnArrayOfFiveMillionElements() throws Exception {
    check("array", "select int(id) k, sequence(id, id + 4999999) numbers from range(1)", 1);
  }

  @Test
  void fitsALineOfAHundredMegabytes() throws Exception {
    String rows = "select id, repeat('x', if(id = 5, 100000000, 1)) text from range(0, 9, 1, 1)";
    for (String format : List.of("csv", "json")) {
      String folder = TextInput.write(spark, Write.of("long line", rows).format(format));
      Parity.check(
          spark,
          Write.of(
                  format,
                  unused ->
                      spark
                          .session()
                          .read()
                          .schema("id long, text string")
                          .format(format)
                          .load(folder))
              .uses("parse")
              .fallsBack("parse", 1));
    }
  }

  /** A sort leaves rows of long values to Spark's sorter. */
  private static void check(String name, String query, int longRows) throws Exception {
    Path written = Parity.check(spark, Write.of(name, query).uses("parquet")).folder();
    Dataset<Row> scan = spark.session().read().parquet(written.toString());
    Parity.check(spark, Write.of(name + " scan", unused -> scan).uses("parquet"));
    Parity.check(spark, Write.of(name + " orc", unused -> scan).format("orc").uses("orc"));
    Parity.check(spark, Write.of(name + " grouped", unused -> scan).partitionBy("k").uses("group"));
    for (Write sorted :
        List.of(
            Write.of(name + " sorted", query + " sort by k desc").uses("parquet"),
            Write.of(name + " scan sorted", unused -> scan.sortWithinPartitions("k"))
                .uses("group"))) {
      Parity.check(spark, longRows == 0 ? sorted : sorted.fallsBack("group", longRows));
    }
  }
}
