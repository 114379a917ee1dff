package io.rowview.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FindingSparkTest {
  @TempDir private Path folder;
  private Path home;
  private Path sparkSql;

  @BeforeEach
  void installSpark() throws IOException {
    home = folder.toRealPath().resolve("my spark");
    sparkSql = create(home.resolve("jars/spark-sql.jar"), "");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(sparkSql))) {
      jar.putNextEntry(
          new ZipEntry("org/apache/spark/sql/execution/datasources/OutputWriter.class"));
    }
  }

  @Test
  void takesAHomeAFolderOfJarsAJarOrAClassPath() throws IOException {
    Path jars = home.resolve("jars");
    for (String location :
        List.of(
            home + File.separator,
            jars.toString(),
            jars + File.separator + "*",
            sparkSql.toString(),
            "missing.jar" + File.pathSeparator + sparkSql + File.pathSeparator + "\n")) {
      assertThat(classPath(location, Map.of())).as(location).endsWith(sparkSql);
    }
  }

  @Test
  void ordersAVendorsJarsAsAnExecutorDoes() throws IOException {
    Path parquet = create(folder.resolve("vendor/parquet.jar"), "");
    Path hadoop = create(folder.resolve("hadoop/common.jar"), "");
    create(home.resolve("conf/spark-defaults.conf"), "spark.executor.extraClassPath  " + parquet);

    assertThat(classPath(home.toString(), Map.of("SPARK_DIST_CLASSPATH", folder + "/hadoop/*")))
        .containsExactly(parquet, sparkSql, hadoop);
  }

  @Test
  void putsTheJarsAndPackagesOfJobsBehindSparks() throws IOException {
    Path named = create(folder.resolve("my jars/named.jar"), "");
    Path usual = create(folder.resolve("usual.jar"), "");
    Path ivy = folder.resolve("ivy");
    Path delta = create(ivy.resolve("jars/io.delta_delta-spark_2.12-3.3.3.jar"), "");
    Path storage = create(ivy.resolve("jars/io.delta_delta-storage-3.3.3.jar"), "");
    create(ivy.resolve("jars/io.delta_delta-storage-3.2.0.jar"), "");
    create(ivy.resolve("jars/io.delta_delta-spark_2.13-3.3.3.jar"), "");
    create(
        home.resolve("conf/spark-defaults.conf"),
        "spark.jars.ivy "
            + ivy
            + "\nspark.jars hdfs:///far.jar, file://"
            + usual
            + "\nspark.jars.packages not:fetched:1");

    try (SparkInstall spark =
        SparkInstall.at(
            home.toString(), named + ",", " io.delta:delta-spark_2.12:3.3.3", Map.of())) {
      assertThat(spark.classPath()).containsExactly(sparkSql, named, delta, storage, usual);
    }
    assertThatIOException()
        .isThrownBy(() -> SparkInstall.at(home.toString(), "gone.jar", "", Map.of()))
        .withMessageContaining("--jars names 'gone.jar'");
    assertThatIOException()
        .isThrownBy(() -> SparkInstall.at(home.toString(), "", "delta", Map.of()))
        .withMessageContainingAll("--packages names 'delta'", ivy.toString());
  }

  @Test
  void saysWhenThereIsNoSpark() {
    assertThatIOException()
        .isThrownBy(() -> classPath(folder.toString(), Map.of()))
        .withMessageContaining("no Spark SQL in '" + folder + "'.");
    assertThatIOException()
        .isThrownBy(() -> classPath("/no/such", Map.of()))
        .withMessageContaining("does not exist");
    assertThatIOException()
        .isThrownBy(() -> SparkFinder.search(Map.of("PATH", folder.toString())))
        .withMessageContainingAll("SPARK_HOME", "pyspark", "spark-submit");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void prefersSparkHomeThenPysparkThenSparkSubmit() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.createSymbolicLink(
        bin.resolve("spark-submit"), script(home.resolve("bin/spark-submit"), ""));
    script(bin.resolve("python3"), "exit 1");
    assertThat(SparkFinder.search(Map.of("PATH", bin.toString()))).isEqualTo(home.toString());

    script(bin.resolve("python"), "echo /site-packages/pyspark");
    assertThat(SparkFinder.search(Map.of("PATH", bin.toString(), "SPARK_HOME", "")))
        .isEqualTo("/site-packages/pyspark");

    assertThat(SparkFinder.search(Map.of("PATH", bin.toString(), "SPARK_HOME", "/opt/spark")))
        .isEqualTo("/opt/spark");
  }

  private static List<Path> classPath(String location, Map<String, String> environment)
      throws IOException {
    try (SparkInstall spark = SparkInstall.at(location, "", "", environment)) {
      return spark.classPath();
    }
  }

  private static Path script(Path file, String body) throws IOException {
    assertThat(create(file, "#!/bin/sh\n" + body).toFile().setExecutable(true)).isTrue();
    return file;
  }

  private static Path create(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
