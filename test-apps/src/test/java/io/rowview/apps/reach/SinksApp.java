package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.apps.foreign.FixedKeys;
import io.rowview.apps.foreign.V2Files;
import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Rows;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes within spark-sql that don't go the way of a plain batch write. */
public final class SinksApp {
  private static final String CRYPTO = "parquet.crypto.factory.class";

  @RegisterExtension static final Spark spark = new Spark();

  @BeforeAll
  void writeInput() {
    spark.prepare(Input.NESTED);
  }

  @ParameterizedTest(name = "{0}")
  @ValueSource(strings = {"parquet", "orc"})
  void encodesV2FileWrites(String format) throws Exception {
    Write.Action append =
        (spark, folder) ->
            V2Files.appending(spark.read(Input.NESTED), format, folder)
                .option("maxRecordsPerFile", 5000)
                .save();
    Parity.check(spark, Write.by("v2", append).uses(format));
  }

  @Full
  @Test
  void keepsParquetEncrypted() throws Exception {
    Write write =
        Write.of("encrypted", Input.NESTED)
            .smallPages()
            .option(CRYPTO, FixedKeys.class.getName())
            .uses("parquet");
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome patched = spark.run(write).assertSucceeded().assertTookPathOf(write);
    // Nonces differ, and sizes don't.
    assertThat(patched.events().sqlTotal("written output"))
        .isEqualTo(stock.events().sqlTotal("written output"));

    Outcome verified = spark.run(write.set(Spark.VERIFY, 1)).assertSucceeded();
    assertThat(verified.report().get(0).declined().get("parquet")).startsWith("unverifiable");

    Dataset<Row> input = spark.read(Input.NESTED);
    assertThatThrownBy(() -> Rows.digest(Rows.read(spark, patched, input.schema())))
        .hasStackTraceContaining("encrypted footer");
    Dataset<Row> decrypted =
        spark
            .session()
            .read()
            .option(CRYPTO, FixedKeys.class.getName())
            .parquet(patched.folder().toString());
    assertThat(Rows.digest(decrypted)).isEqualTo(Rows.digest(input));
  }
}
