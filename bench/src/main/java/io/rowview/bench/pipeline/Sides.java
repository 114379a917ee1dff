package io.rowview.bench.pipeline;

import io.rowview.bench.jvm.WorkerJvm;
import io.rowview.bench.writes.InProcessFileSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Starts the JVMs that run the pipeline.
 *
 * @param scale millions of rows, of JSON and of CSV each
 */
record Sides(Path root, double scale) {
  /** Writes the input, unless it is there. */
  static Sides prepared(double scale) throws IOException {
    Sides sides = new Sides(Path.of(System.getProperty("bench.root", "")).toAbsolutePath(), scale);
    try (WorkerJvm generator = sides.start("generator", List.of())) {
      generator.ask(List.of(), StepRun.class);
    }
    return sides;
  }

  Path jar() {
    return root.resolve("agent/target/rowview.jar");
  }

  Path folderOf(String name) {
    return root.resolve("bench/target/work/pipeline").resolve(name);
  }

  WorkerJvm start(String name, List<String> flags) throws IOException {
    Path work = folderOf(name);
    FileUtils.deleteDirectory(work.toFile());
    List<String> options = new ArrayList<>(flags);
    options.addAll(
        List.of(
            "-Xms4g",
            "-Xmx4g",
            "-XX:+AlwaysPreTouch",
            "-Duser.timezone=UTC",
            "-Dbench.scale=" + scale,
            "-Dspark.master=local[1]",
            "-Dspark.log.level=ERROR",
            "-Dspark.local.dir=" + work,
            "-Dspark.hadoop.fs.file.impl=" + InProcessFileSystem.class.getName(),
            "-Dspark.sql.warehouse.dir=" + work.resolve(Step.TABLES),
            "-Dspark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
            "-Dspark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "-Dspark.databricks.delta.snapshotPartitions=1",
            "-Dspark.sql.catalog.ice=org.apache.iceberg.spark.SparkCatalog",
            "-Dspark.sql.catalog.ice.type=hadoop",
            "-Dspark.sql.catalog.ice.warehouse=" + work.resolve(Step.TABLES)));
    return new WorkerJvm(work, options, PipelineWorker.class);
  }
}
