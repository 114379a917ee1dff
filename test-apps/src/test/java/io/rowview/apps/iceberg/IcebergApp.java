package io.rowview.apps.iceberg;

import static io.rowview.apps.iceberg.IcebergTable.encoded;
import static io.rowview.apps.iceberg.IcebergTable.fromBatches;
import static io.rowview.apps.iceberg.IcebergTable.statement;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Iceberg's ways to write a table, each compared with stock's. */
public final class IcebergApp {
  static final String FEW = "select id, k, tag, word, f64, instant from {FLAT}";
  private static final String FLAT =
      "select id, k, tag, bool, i8, i16, i32, i64, f32, f64, word, text, bytes, day, instant, clock, d17, d7, d38, void from {FLAT}";
  private static final String SMALL =
      "'write.parquet.page-size-bytes' = 1500, 'write.parquet.row-group-size-bytes' = 40000";
  private static final String FAN_OUT =
      "'write.distribution-mode' = 'none', 'write.spark.fanout.enabled' = true";
  private static final String REWRITE =
      "call ice.system.rewrite_data_files(table => 'TABLE', options => map('rewrite-all', 'true'))";
  private static final List<String> CHANGES =
      List.of(
          "update TABLE set word = 'new' where id % 50 = 0",
          "delete from TABLE where id % 7 = 1",
          """
      merge into TABLE t using (select id * 3 id, k, tag, word, f64, instant from {FLAT}) s on t.id = s.id
      when matched and s.k = 0 then delete when matched then update set * when not matched then insert *""");

  @RegisterExtension static final Spark spark = IcebergTable.session();

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.NESTED);
  }

  @Test
  void rollsFilesWhereIcebergDoes() throws Exception {
    String properties =
        SMALL
            + ", 'write.target-file-size-bytes' = 200000, 'write.metadata.metrics.default' = 'full',"
            + " 'write.parquet.bloom-filter-enabled.column.word' = true, 'write.parquet.bloom-filter-max-bytes' = 2048";
    assertThat(TablePair.of(spark).check(fromBatches(create("", properties, FLAT))))
        .hasSizeGreaterThan(2);
  }

  @Full
  @Test
  void takesTheColumnsOfALoadOfText() throws Exception {
    String query =
        "select *, year(day) y from " + TextInput.ordersIn(spark, "csv") + " where k > 0";
    TablePair.of(spark).check(fromBatches(create("", SMALL, query)).uses("parse"));
  }

  @Test
  void appendsAndOverwrites() throws Exception {
    TablePair tables = TablePair.of(spark, create("partitioned by (k)", FAN_OUT, FEW + " limit 0"));
    tables.write(
        fromBatches(
            "insert into TABLE select id, k, tag, upper(word), f64 * 2, instant from {FLAT} where id % 3 > 0"));
    tables.write(
        fromBatches("insert overwrite TABLE " + FEW + " where k < 2")
            .set("spark.sql.sources.partitionOverwriteMode", "dynamic"));
    tables.check(fromBatches("insert overwrite TABLE " + FEW));
  }

  @Test
  void followsTransformsAndSortOrders() throws Exception {
    String transforms = "partitioned by (bucket(2, id), truncate(1, tag), years(instant))";
    String rows = FEW + " where instant is null or year(instant) between 1969 and 1971";
    TablePair.of(spark).check(fromBatches(create(transforms, FAN_OUT, rows)));
    TablePair.of(
            spark,
            create(
                "partitioned by (tag)", "'write.spark.fanout.enabled' = false", FEW + " limit 0"),
            "alter table TABLE write ordered by word desc, id")
        .check(encoded("insert into TABLE " + FEW).uses("group"));
    TablePair.of(
            spark,
            create(transforms, "'write.spark.fanout.enabled' = false", rows + " limit 0"),
            "alter table TABLE write locally ordered by word",
            "alter table TABLE set tblproperties ('write.distribution-mode' = 'none')")
        .check(fromBatches("insert into TABLE " + rows).uses("group").set(Spark.VERIFY, 1));
  }

  @Full
  @Test
  void sortsByATruncatedDecimalThatOutgrowsItsType() throws Exception {
    String rows = "select id, cast(id * 2 - 99.99 as decimal(4, 2)) d from range(0, 99, 1, 1)";
    TablePair.of(
            spark,
            create("", FAN_OUT, rows + " limit 0"),
            "alter table TABLE write locally ordered by truncate(1000, d) nulls last, id")
        .check(encoded("insert into TABLE " + rows).uses("group"));
  }

  @Full
  @Test
  void writesUuidsAndFixedBytes() throws Exception {
    Schema schema =
        new Schema(
            Types.NestedField.required(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "uuid", Types.UUIDType.get()),
            Types.NestedField.optional(3, "fixed", Types.FixedType.ofLength(16)));
    TablePair tables =
        TablePair.after(
            spark,
            Write.by(
                "create",
                (unused, folder) -> new HadoopTables(new Configuration()).create(schema, folder)));
    String insert = "insert into TABLE select id, %s, unhex(md5(word)) from {FLAT}";
    String uuid = "regexp_replace(md5(word), '(.{8})(.{4})(.{4})(.{4})(.*)', '$1-$2-$3-$4-$5')";
    tables.write(fromBatches(insert.formatted(uuid)));
    tables.check(encoded(REWRITE));
    tables.checkFailure(
        encoded(insert.formatted("if(id = 5000, 'no uuid', " + uuid + ")")), "Invalid UUID string");
  }

  @Full
  @Test
  void streams() throws Exception {
    List<Long> counts = new ArrayList<>();
    Write.Action stream =
        (unused, folder) -> {
          StreamingQuery query =
              spark
                  .session()
                  .readStream()
                  .schema(spark.sql(FEW).schema())
                  .parquet(Input.FLAT.path())
                  .writeStream()
                  .format("iceberg")
                  .trigger(Trigger.AvailableNow())
                  .toTable(IcebergTable.nameOf(folder));
          query.awaitTermination();
          counts.add(query.recentProgress()[0].sink().numOutputRows());
        };
    TablePair.of(spark, create("", SMALL, FEW + " limit 0"))
        .check(
            Write.by("stream", stream)
                .set("spark.sql.streaming.checkpointLocation", Spark.WORK.resolve("checkpoints"))
                .uses("iceberg")
                .fromBatches());
    assertThat(counts).containsExactly(9000L, 9000L);
  }

  @Full
  @Test
  void compactsFromIcebergsVectors() throws Exception {
    Write compaction = fromBatches(REWRITE).set(Spark.DISABLE, "scan");
    TablePair.of(spark, create("", SMALL, FLAT)).check(compaction);
  }

  @Test
  void compactsANestedTableFromDecodedColumns() throws Exception {
    TablePair.of(spark, create("", SMALL, "select * from {NESTED}")).check(decoded(REWRITE));
  }

  @Full
  @Test
  void decodesATableThatHasChanged() throws Exception {
    String modes = SMALL + ", 'format-version' = 2, 'write.delete.mode' = 'merge-on-read'";
    String[] history = {
      create("partitioned by (k)", modes, "select * from {NESTED} where k < 2"),
      "alter table TABLE add columns (rec.added array<string>, added string)",
      "alter table TABLE alter column ints.element type bigint",
      "delete from TABLE where id % 3 = 0"
    };

    TablePair.of(spark, history).check(decoded(REWRITE));
    TablePair.of(spark, history).check(decoded(REWRITE).set(Spark.VERIFY, 1));
    TablePair.of(spark, create("", modes, FLAT), "delete from TABLE where id % 3 = 0")
        .check(fromBatches(REWRITE));
  }

  @Full
  @Test
  void updatesAndDeletesFromDecodedColumns() throws Exception {
    for (String rows : List.of(FLAT, "select *, '' word from {NESTED}")) {
      TablePair tables = TablePair.of(spark, create("", "'format-version' = 2", rows));
      for (String change : CHANGES.subList(0, 2)) {
        assertThat(tables.write(encoded(change)).report())
            .anyMatch(line -> line.patches().containsAll(List.of("scan", "views")));
      }
      assertThat(tables.patched().records()).isEqualTo(tables.stock().records());
    }
  }

  private static Write decoded(String sql) {
    return fromBatches(sql).uses("scan").expect(line -> assertThat(line.fallbacks()).isEmpty());
  }

  @Full
  @Test
  void copiesOnWrite() throws Exception {
    TablePair tables = TablePair.of(spark, create("", "'format-version' = 2", FEW));
    for (String change : CHANGES) {
      tables.check(encoded(change));
    }
  }

  @Full
  @TestFactory
  Stream<DynamicTest> mergesOnReadAndThenCompacts() {
    return Stream.of(2, 3)
        .map(
            format ->
                dynamicTest(
                    "format " + format,
                    () -> {
                      // The Iceberg on Spark 3.5 cannot delete from a table of format 3.
                      spark.assumeAtLeast(format == 3 ? "4.0" : "3.5");
                      String modes =
                          Stream.of("update", "delete", "merge")
                              .map(change -> "'write." + change + ".mode' = 'merge-on-read'")
                              .collect(joining(", "));
                      String create = create("", modes + ", 'format-version' = " + format, FEW);
                      TablePair tables = TablePair.of(spark, create);
                      tables.write(
                          statement(CHANGES.get(1))
                              .declines("iceberg", "unsupported-format: delete files"));
                      tables.check(fromBatches(REWRITE));
                      tables.write(encoded(CHANGES.get(2)));
                      tables.check(
                          encoded("update TABLE set word = 'new' where id > 9000 and id % 50 = 0"));
                    }));
  }

  @Full
  @Test
  void leavesOtherFormatsToIceberg() throws Exception {
    for (String format : List.of("orc", "avro")) {
      TablePair tables = TablePair.of(spark);
      Write write =
          statement(create("", "'write.format.default' = '" + format + "'", FEW))
              .declines("iceberg", "unsupported-format")
              .avoids("parquet", "orc", "views");
      assertThat(tables.write(write).report())
          .singleElement()
          .satisfies(
              line -> {
                assertThat(line.text("fileFormat")).isEqualTo(format);
                assertThat(line.number("rows")).isEqualTo(9000);
              });
    }
  }

  @Full
  @Test
  void reportsAWriteThatIsSwitchedOff() throws Exception {
    TablePair.of(spark)
        .check(
            statement(create("", SMALL, FEW))
                .set(Spark.DISABLE, "iceberg")
                .declines("iceberg", "switched-off")
                .avoids("parquet", "views"));
  }

  @Full
  @Test
  void failsWhereAnExpressionDoes() throws Exception {
    TablePair.of(spark, create("", SMALL, FEW + " limit 0"))
        .checkFailure(
            encoded(
                "insert into TABLE select id, k, tag, if(id = 8000, raise_error('bad row'), word), f64, instant from {FLAT}"),
            "bad row");
  }

  static String create(String clauses, String properties, String query) {
    return "create table TABLE using iceberg %s tblproperties (%s) as %s"
        .formatted(clauses, properties, query);
  }
}
