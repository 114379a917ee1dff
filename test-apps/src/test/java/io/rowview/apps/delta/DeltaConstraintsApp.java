package io.rowview.apps.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Constraints keep the batches, and a row that breaks one gives Delta's own error. */
@Full
public final class DeltaConstraintsApp {
  @RegisterExtension static final Spark spark = DeltaTable.session();

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.NESTED);
  }

  @Test
  void notNull() throws Exception {
    DeltaTable table =
        DeltaTable.of(
            spark,
            "create table TABLE (id bigint not null, word string not null, tag string) using delta partitioned by (tag)");
    table.check(
        DeltaApp.fromBatches(
                "insert into TABLE select id, word, tag from {FLAT} where word is not null")
            .uses("group"));
    table.checkFailure(
        append("select if(id = 8888, null, id) id, nvl(word, '') word, tag from {FLAT}")
            .uses("views"),
        "NOT NULL constraint violated for column: id");
  }

  @Test
  void anEmptyPartitionValueIsNull() throws Exception {
    DeltaTable.of(
            spark,
            "create table TABLE (id bigint, tag string not null) using delta partitioned by (tag)")
        .checkFailure(
            append("select id, tag from {FLAT} where tag is not null").uses("group"),
            "NOT NULL constraint violated for column: tag");
  }

  @Test
  void aNullStructBreaksItsFieldsNotNull() throws Exception {
    DeltaTable table =
        DeltaTable.of(
            spark, "create table TABLE (id bigint, rec struct<n: bigint not null>) using delta");
    table.check(append("select id, struct(id n) rec from {NESTED}").uses("delta").fromBatches());
    table.checkFailure(
        append("select id, if(id = 7000, null, struct(id n)) rec from {NESTED}").fromBatches(),
        "NOT NULL constraint violated for column: rec.n");
  }

  /** Spark trusts the log, and writes a number for each of the nulls. */
  @Test
  void aSourceThatBreaksItsOwnNotNull() throws Exception {
    DeltaTable honest =
        DeltaTable.of(
            spark,
            "create table TABLE using delta as select id, struct(if(id < 0, id, null) n) rec from {FLAT}");
    Path commit = honest.folder().resolve("_delta_log/%020d.json".formatted(0));
    String field = "\\\"n\\\",\\\"type\\\":\\\"long\\\",\\\"nullable\\\":";
    assertThat(commit).content().contains(field + true);
    Files.writeString(commit, Files.readString(commit).replace(field + true, field + false));
    Files.deleteIfExists(commit.resolveSibling("." + commit.getFileName() + ".crc"));

    DeltaTable.of(spark, "create table TABLE (id bigint, rec struct<n: bigint>) using delta")
        .check(
            append("select * from delta.`" + honest.copy().folder() + "`")
                .uses("delta")
                .fromBatches());
  }

  @Test
  void checksAndTheFirstError() throws Exception {
    DeltaTable table =
        DeltaTable.of(
            spark,
            "create table TABLE (id bigint, word string, day date) using delta",
            "alter table TABLE add constraint small check (id < 8000 or length(word) > 99)");
    table.check(
        append("select id, word, day from {FLAT} where id < 8000")
            .uses("delta", "parquet")
            .fromBatches());
    table.checkFailure(append("select id, word, day from {FLAT}").fromBatches(), "id : 8000");
    table.checkFailure(
        append("select id, word, if(id = 8001, date(raise_error('later')), day) day from {FLAT}"),
        "id : 8000");
    table.checkFailure(
        append("select id, word, if(id = 7999, date'1500-01-01', day) day from {FLAT}")
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION"),
        "WRITE_ANCIENT_DATETIME");
  }

  private static Write append(String query) {
    return Write.of("append", query).format("delta").mode("append");
  }
}
