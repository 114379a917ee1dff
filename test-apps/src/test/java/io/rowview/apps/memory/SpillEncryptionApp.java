package io.rowview.apps.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.SpillFiles;
import io.rowview.apps.faults.Stall;
import io.rowview.apps.faults.Step;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Rows;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Spill files hold no readable value when Spark's local disk encryption is on. */
public final class SpillEncryptionApp {
  private static final String SECRET = "top secret";
  private static final String QUERY =
      "select id, int(id %% 3) k, concat(id, repeat('%s', 200)) text from range(100000)"
          .formatted(SECRET);

  @Nested
  final class Encrypted {
    @RegisterExtension
    static final Spark spark = uncompressed().set("spark.io.encryption.enabled", true);

    @Test
    void hidesSpilledValues() throws Exception {
      checkSpill(spark, false);
    }
  }

  @Nested
  final class PlainAndOffHeap {
    @RegisterExtension
    static final Spark spark =
        uncompressed()
            .set("spark.memory.offHeap.enabled", true)
            .set("spark.memory.offHeap.size", "32m");

    @Test
    void showsSpilledValues() throws Exception {
      checkSpill(spark, true);
    }
  }

  private static Spark uncompressed() {
    return new Spark().watched().set("spark.shuffle.spill.compress", false);
  }

  private static void checkSpill(Spark spark, boolean readable) throws Exception {
    CompletableFuture<Void> inspection =
        Stall.during(
            () -> {
              assertThat(SpillFiles.list()).isNotEmpty();
              for (Path spill : SpillFiles.list()) {
                try (InputStream in = Files.newInputStream(spill)) {
                  String start = new String(in.readNBytes(1 << 20), ISO_8859_1);
                  assertThat(start.contains(SECRET))
                      .as("%s is readable", spill)
                      .isEqualTo(readable);
                }
              }
            });
    Write write =
        SpillApp.grouped("secrets", QUERY, "k").planting(Fault.of(Effect.STALL, Step.OPEN, 1));
    Outcome outcome = spark.run(write).assertSucceeded().assertTookPathOf(write);
    inspection.join();
    Dataset<Row> input = spark.sql(QUERY);
    assertThat(Rows.digest(Rows.read(spark, outcome, input.schema())))
        .isEqualTo(Rows.digest(input));
    assertThat(SpillFiles.list()).isEmpty();
  }
}
