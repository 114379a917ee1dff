package io.rowview.apps.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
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
        0,
        0);
  }

  @Test
  void fitsValuesOfAMegabyte() throws Exception {
    check(
        "values",
        "select int(id % 2) k, repeat(md5(string(id)), 32768) text from range(120)",
        120,
        0);
  }

  @Test
  void fitsAnArrayOfFiveMillionElements() throws Exception {
    // Spark drops the sort of a range that it knows to have one row.
    String query =
        "select int(id) k, sequence(id, id + 4999999) numbers from range(2) where id = 0";
    check("array", query, 1, 1);
  }

  /**
   * @param unsorted the rows of long values, which a sort leaves to Spark's sorter
   * @param unread the rows that fit no window of a batch, which Spark's projection reads
   */
  private static void check(String name, String query, int unsorted, int unread) throws Exception {
    Path written = Parity.check(spark, Write.of(name, query).uses("parquet")).folder();
    Write sorted = Write.of(name + " sorted", query + " sort by k desc").uses("parquet");
    Parity.check(spark, sorted.fallsBack("group", unsorted));

    Dataset<Row> scan = spark.session().read().parquet(written.toString());
    for (Write fromScan :
        List.of(
            Write.of(name + " scan", unused -> scan).uses("parquet"),
            Write.of(name + " orc", unused -> scan).format("orc").uses("orc"),
            Write.of(name + " grouped", unused -> scan).partitionBy("k").uses("group"),
            Write.of(name + " scan sorted", unused -> scan.sortWithinPartitions("k"))
                .uses("group")
                .fallsBack("group", unsorted))) {
      Parity.check(spark, fromScan.fallsBack("views", unread));
    }
  }
}
