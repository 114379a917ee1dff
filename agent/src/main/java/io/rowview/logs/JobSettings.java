package io.rowview.logs;

import java.util.List;
import java.util.stream.Stream;

/** The settings of an application, from the event {@code SparkListenerEnvironmentUpdate}. */
public record JobSettings(Json event) {
  private static final List<String> JAVA_OPTIONS =
      List.of("spark.executor.extraJavaOptions", "spark.executor.defaultJavaOptions");
  private static final List<String> PLUGINS = List.of("spark.plugins", "spark.plugins.defaultList");
  private static final String SPARK = "Spark Properties";
  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final String DATABRICKS = "spark.databricks.clusterUsageTags.sparkVersion";
  private static final String WAREHOUSE = "spark.sql.warehouse.dir";

  /** All that it reads of the event. */
  public static final List<String> KEYS =
      Stream.of(
              JAVA_OPTIONS,
              PLUGINS,
              List.of(
                  SPARK,
                  EXTENSIONS,
                  DATABRICKS,
                  WAREHOUSE,
                  "JVM Information",
                  "Java Version",
                  "Hadoop Properties",
                  "fs.defaultFS",
                  "System Properties",
                  "user.dir"))
          .flatMap(List::stream)
          .toList();

  public boolean hasAgentFlag() {
    return JAVA_OPTIONS.stream()
        .anyMatch(key -> setting(key).matches("(?s).*-javaagent:\\S*rowview.*"));
  }

  public boolean hasPlugin() {
    return PLUGINS.stream().anyMatch(key -> setting(key).contains("rowview"));
  }

  public boolean hasDelta() {
    return setting(EXTENSIONS).contains("io.delta.");
  }

  public boolean isDatabricks() {
    return !setting(DATABRICKS).isEmpty();
  }

  public String javaVersion() {
    return event.get("JVM Information").get("Java Version").text();
  }

  /** As in {@code hdfs://lake:8020/}, or empty. */
  public String defaultFileSystem() {
    return event.get("Hadoop Properties").get("fs.defaultFS").text();
  }

  /** The driver's. */
  public String workingFolder() {
    return event.get("System Properties").get("user.dir").text();
  }

  public String warehouse() {
    return setting(WAREHOUSE).isEmpty() ? workingFolder() + "/spark-warehouse" : setting(WAREHOUSE);
  }

  private String setting(String key) {
    return event.get(SPARK).get(key).text();
  }
}
