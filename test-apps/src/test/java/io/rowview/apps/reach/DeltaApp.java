package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.File;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Delta Lake: stock's data files, and stock's statistics in the log. The canary agrees. */
public final class DeltaApp {
  private static final String COLUMNS = "id, k, tag, bool, f64, word, day, instant, d7, d38";

  @RegisterExtension static final Spark spark = DeltaTable.session().set(Spark.VERIFY, 1);

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.NESTED);
  }

  @Test
  void appends() throws Exception {
    check("as select * from {NESTED} limit 0", "insert into %s select * from {NESTED}");
  }

  @Test
  void appendsToPartitions() throws Exception {
    check(
        "partitioned by (tag) as select " + COLUMNS + " from {FLAT} limit 0",
        "insert into %s select " + COLUMNS + " from {FLAT}");
  }

  @Test
  void appendsWithColumnMapping() throws Exception {
    check(
        "partitioned by (k) tblproperties ('delta.columnMapping.mode' = 'id')"
            + " as select * from {NESTED} limit 0",
        "insert into %s select * from {NESTED}");
  }

  @Test
  void merges() throws Exception {
    check(
        "as select id, k, word from {FLAT}",
        """
        merge into %s t using (select id * 3 id, k, text word from {FLAT}) s on t.id = s.id
        when matched and s.k = 0 then delete
        when matched then update set *
        when not matched then insert *""");
  }

  /** Both writes start from copies of one table, since column mapping draws random names. */
  private static void check(String definition, String statement) throws Exception {
    Path original = spark.newFolder("original");
    spark.sql("create table " + DeltaTable.name(original) + " using delta " + definition);
    Write write =
        Write.by(
                "delta",
                (spark, folder) -> {
                  FileUtils.copyDirectory(original.toFile(), new File(folder));
                  spark.sql(statement.formatted(DeltaTable.name(Path.of(folder))));
                })
            .uses("parquet");
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome patched = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(DeltaTable.added(patched.folder(), 1))
        .isNotEmpty()
        .allMatch(file -> file.contains("minValues"))
        .isEqualTo(DeltaTable.added(stock.folder(), 1));
  }
}
