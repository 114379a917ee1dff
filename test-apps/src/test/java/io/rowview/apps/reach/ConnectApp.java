package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Finished;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** This JVM as a Spark Connect server, whose clients are PySpark and Declarative Pipelines. */
public final class ConnectApp {
  private static final int PORT = Failable.get(Server::freePort);
  private static final Path WAREHOUSE = Spark.WORK.resolve("warehouse");

  private static final String CLIENT =
      """
      import sys
      from pyspark.sql import SparkSession
      enabled, source, target = sys.argv[1:]
      spark = SparkSession.builder.getOrCreate()
      spark.conf.set("spark.rowview.enabled", enabled)
      spark.read.parquet(source).write.partitionBy("k").parquet(target)
      """;

  private static final String PIPELINE =
      """
      name: nightly
      storage: file://%s/checkpoints
      configuration:
        spark.rowview.enabled: "%s"
      libraries:
        - glob:
            include: tables.sql
      """;

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
          .set("spark.connect.grpc.binding.address", "127.0.0.1")
          .set("spark.connect.grpc.binding.port", PORT)
          .set("spark.sql.warehouse.dir", WAREHOUSE);

  @Test
  void aClientsWriteIsServedAndItsSettingsAreHeeded() throws Exception {
    spark.prepare(Input.NESTED);
    Write write =
        Write.by(
            "client",
            (unused, folder) ->
                python(Spark.WORK, "-c", CLIENT, enabled(), Input.NESTED.path(), folder));

    Parity.check(spark, write.uses("scan", "views", "group", "parquet").fromBatches());
  }

  @Test
  void aDeclarativePipelineWritesStocksFiles() throws Exception {
    spark.prepare(Input.NESTED);
    Write write = Write.by("pipeline", (unused, folder) -> runPipeline(Path.of(folder)));

    Outcome patched = Parity.check(spark, write.uses("scan", "parquet"));

    // On its way into the first table, Spark rebuilds a list of structs by a lambda, in rows.
    assertThat(patched.writes())
        .map(line -> line.text("source"))
        .containsExactly("rows", "batches");
    assertThat(patched.writes().get(1).patches()).contains("views", "group");
  }

  private static void runPipeline(Path folder) throws Exception {
    Path project = Files.createTempDirectory(Spark.WORK, "project");
    Files.writeString(
        project.resolve("spark-pipeline.yml"), PIPELINE.formatted(project, enabled()));
    Files.writeString(
        project.resolve("tables.sql"),
        """
        create materialized view bronze as select * from parquet.`%s`;
        create materialized view silver partitioned by (k) as select id, rec, k from bronze where id %% 3 > 0;
        """
            .formatted(Input.NESTED.path()));
    python(project, "-m", "pyspark.pipelines.cli", "run");
    Files.createDirectories(folder);
    for (String table : List.of("bronze", "silver")) {
      Files.move(WAREHOUSE.resolve(table), folder.resolve(table));
      spark.sql("drop table " + table);
    }
  }

  /** A client has a session of its own. */
  private static String enabled() {
    return spark.session().conf().get(Spark.ENABLED, "true");
  }

  private static void python(Path folder, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(
        0, Objects.requireNonNull(System.getenv("PYSPARK_PYTHON"), "PYSPARK_PYTHON is not set"));
    ProcessBuilder client = new ProcessBuilder(command).directory(folder.toFile());
    client.environment().put("SPARK_REMOTE", "sc://127.0.0.1:" + PORT);
    client.environment().put("no_grpc_proxy", "127.0.0.1");
    Finished.run(client, Spark.WORK.resolve("client.log"), Duration.ofMinutes(3)).assertSucceeded();
  }
}
