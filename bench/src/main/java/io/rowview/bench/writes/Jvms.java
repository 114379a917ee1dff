package io.rowview.bench.writes;

import io.rowview.apps.compare.JavaCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * Starts the JVM for an assignment.
 *
 * @param root the project's folder
 * @param settings Spark settings for every arm
 * @param agentFlags for the JVMs that have the agent
 */
record Jvms(Path root, String heap, Map<String, String> settings, List<String> agentFlags) {
  ArmJvm start(Class<?> main, Assignment assignment) throws IOException {
    Path work = Path.of(assignment.work());
    FileUtils.deleteDirectory(work.toFile());
    Path file = Files.createDirectories(work).resolve("assignment.json");
    Json.MAPPER.writeValue(file.toFile(), assignment);
    List<String> arguments = options(assignment);
    arguments.addAll(List.of(main.getName(), file.toString()));
    Process jvm =
        JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments)
            .directory(work.toFile())
            .redirectError(work.resolve(ArmJvm.LOG).toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(jvm::destroy));
    return new ArmJvm(assignment, jvm);
  }

  private List<String> options(Assignment assignment) {
    Arm arm = assignment.arm();
    List<String> options =
        new ArrayList<>(
            List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch", "-Duser.timezone=UTC"));
    Path agent = root.resolve("agent/target/rowview.jar");
    if (arm.agentArguments().isPresent()) {
      String own = arm.agentArguments().get();
      options.add("-javaagent:%s=%s,report=%s".formatted(agent, own, Measurer.REPORT));
      options.addAll(agentFlags);
    }
    Map<String, String> spark = new HashMap<>(arm.sparkSettings());
    spark.put("spark.master", "local[" + assignment.slots() + "]");
    spark.put("spark.log.level", "WARN");
    spark.put("spark.local.dir", assignment.work());
    spark.put("spark.sql.shuffle.partitions", Integer.toString(assignment.slots()));
    spark.put("spark.hadoop.fs.file.impl", InProcessFileSystem.class.getName());
    // A stream's logs would go past that file system, and start a process for each file.
    spark.put(
        "spark.sql.streaming.checkpointFileManagerClass",
        "org.apache.spark.sql.execution.streaming.checkpointing.FileSystemBasedCheckpointFileManager");
    String libraries = "";
    if (assignment.workloads().stream().anyMatch(workload -> workload.write().isDelta())) {
      spark.put("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
      spark.put(
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
      spark.put("spark.databricks.delta.snapshotPartitions", "1");
      libraries =
          File.pathSeparator + root.resolve("bench/target/peers/delta") + File.separator + "*";
    }
    if (assignment.workloads().stream().anyMatch(workload -> workload.write().isIceberg())) {
      String catalog = "spark.sql.catalog." + SparkWrite.CATALOG;
      spark.put(catalog, "org.apache.iceberg.spark.SparkCatalog");
      spark.put(catalog + ".type", "hadoop");
      spark.put(catalog + ".warehouse", Path.of(assignment.work(), Measurer.OUTPUTS).toString());
      libraries += File.pathSeparator + root.resolve("bench/target/peers/iceberg.jar");
    }
    spark.putAll(settings);
    spark.forEach((key, value) -> options.add("-D" + key + "=" + value));
    String peer = File.pathSeparator + root.resolve("bench/target/peers/" + arm + ".jar");
    options.addAll(
        List.of(
            "-cp", System.getProperty("java.class.path") + libraries + (arm.isPeer() ? peer : "")));
    return options;
  }
}
