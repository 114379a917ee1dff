package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A format with a writer of its own, which must be unharmed. */
public final class OtherFormatsApp {
  @RegisterExtension static final Spark spark = new Spark().set(Spark.WRITERS, 4);

  @BeforeAll
  void writeInput() {
    spark.prepare(Input.NESTED);
  }

  /** An Avro file has a random sync marker, so rows are compared, in order. */
  @Test
  void leavesAvroUnharmed() throws Exception {
    Write write =
        Write.of("avro", "select id, k, rec, ints, grid, dict from {NESTED}")
            .format("avro")
            .partitionBy("k")
            .uses("group")
            .avoids("views", "writers");
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome patched = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(patched.files().keySet()).isEqualTo(stock.files().keySet());
    assertThat(avroRows(patched)).hasSize(9000).isEqualTo(avroRows(stock));
  }

  private static List<String> avroRows(Outcome outcome) {
    Dataset<Row> table = spark.session().read().format("avro").load(outcome.folder().toString());
    return table.collectAsList().stream().map(Row::toString).toList();
  }
}
