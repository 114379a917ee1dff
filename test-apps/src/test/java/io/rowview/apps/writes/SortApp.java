package io.rowview.apps.writes;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The user's own sort, directly in front of a write. */
public final class SortApp {
  private static final String FEW = "select id, k, word, f32, d7 from {FLAT}";

  @RegisterExtension static final Spark spark = new Spark().watched();

  @TestFactory
  Stream<DynamicTest> sorts() {
    Stream<Write> writes =
        Stream.of(
            Write.of("several keys", "select * from {FLAT} sort by word desc, f32 nulls last, d38")
                .smallPages()
                .fromBatches(),
            Write.of("null keys in the radix sort", FEW + " sort by d7 desc nulls first")
                .fromBatches(),
            Write.of("null keys without it", FEW + " sort by f32")
                .set("spark.sql.sort.enableRadixSort", false),
            Write.of("fields of structs", "select * from {NESTED} sort by rec.n, rec.sub.s")
                .format("orc")
                .fromBatches(),
            Write.of("a computed first key", FEW + " where k > 0 sort by upper(word), k desc")
                .fromBatches(),
            Write.of("a first key that fails", FEW + " sort by assert_true(id < 8000) is null, k")
                .failsWith("is not true"),
            Write.of("after a shuffle", FEW + " distribute by k sort by word").fromRows(),
            Write.of("within partitions", "select * from {LAKE} sort by k, word desc")
                .partitionBy("k")
                .option("maxRecordsPerFile", 900)
                .fromBatches(),
            Write.of("sortBy", Input.LAKE).bucketBy(3, "id").sortBy("word").partitionBy("k"),
            Write.of("past 100 columns", "select * from {WIDE} sort by c7, c3 desc").fromBatches(),
            Write.of("for Spark's own writer", "select * from {NESTED} sort by k")
                .set(Spark.DISABLE, "parquet"),
            Write.of("as CSV, verified", FEW + " sort by f32 desc")
                .format("csv")
                .set(Spark.VERIFY, 1),
            Write.of(
                "rows too large for columns",
                "select id, repeat(string(id), int(if(id % 9 = 0, 99999, 1))) s from range(0, 99, 1, 1) sort by if(id % 4 = 2, null, id % 4) desc"),
            Write.of(
                    "long keys among short ones",
                    "select id, repeat(string(id), int(if(id % 9 = 0, 99999, 1))) s from range(0, 99, 1, 1) sort by s desc")
                .fallsBack("group", 11),
            Write.of(
                    "rows of long values",
                    "select if(id % 4 = 2, null, id % 4) k, repeat(md5(string(id)), 300) s from range(0, 1000, 1, 1) sort by k desc")
                .fallsBack("group", 1000),
            Write.of("signed zeros as partitions", "select id, (k - 2) * 0d k from {FLAT}")
                .partitionBy("k")
                .failsWith("already exists"));
    return Parity.tests(spark, writes.map(write -> write.uses("group")));
  }

  @TestFactory
  Stream<DynamicTest> leavesOtherSortsToSpark() {
    Stream<Write> writes =
        Stream.of(
            Write.of("a later key that could fail", FEW + " sort by id, 1 / (id - 77)")
                .set("spark.sql.ansi.enabled", true)
                .declines("group", "other-sort-keys"),
            Write.of(
                    "a literal that Spark rounds in place",
                    "select id, if(id % 3 = 0, null, cast(id % 10 / 10 as decimal(20, 2))) d from range(0, 99, 1, 1) sort by coalesce(d, 0.25), id")
                .declines("group", "other-sort-keys"),
            Write.of("a list as key", "select * from {NESTED} sort by ints")
                .declines("group", "key-type"),
            Write.of("a collated key", "select id, folded from {SPARK_4_TYPES} sort by folded")
                .since("4.0")
                .declines("group", "key-type"),
            Write.of("a key that is not written", "select id from {FLAT} sort by word")
                .avoids("group"),
            Write.of("without views", FEW + " sort by word")
                .set(Spark.DISABLE, "views")
                .avoids("group"));
    return Parity.tests(spark, writes.map(write -> write.uses("parquet")));
  }
}
