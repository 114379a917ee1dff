package io.rowview.apps.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Spark;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The install line for YARN, with a report, on Hadoop's own small cluster. The driver has no agent.
 */
public final class YarnApp {
  private MiniDFSCluster hdfs;
  private MiniYARNCluster yarn;
  private SparkSession spark;
  private String root;

  @BeforeAll
  void start() throws Exception {
    System.setProperty("test.build.data", Spark.WORK.resolve("hadoop").toString());
    hdfs = new MiniDFSCluster.Builder(new Configuration()).numDataNodes(1).build();
    root = hdfs.getURI() + "/data";
    YarnConfiguration settings = new YarnConfiguration(hdfs.getConfiguration(0));
    settings.set(YarnConfiguration.RM_HOSTNAME, "localhost");
    settings.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
    settings.set(YarnConfiguration.NM_BIND_HOST, "127.0.0.1");
    settings.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();

    SparkConf conf =
        new SparkConf()
            .setMaster("yarn")
            .set("spark.yarn.dist.files", Build.agentJar().toString())
            .set(
                "spark.executor.extraJavaOptions",
                "-javaagent:rowview.jar=report=" + Spark.WORK.resolve(Jvm.REPORT))
            .set("spark.executor.instances", "1")
            .set("spark.yarn.jars", jars())
            .set("spark.executorEnv.SPARK_LOCAL_IP", "127.0.0.1")
            .set("spark.yarn.appMasterEnv.SPARK_LOCAL_IP", "127.0.0.1")
            .set("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"))
            .set("spark.yarn.appMasterEnv.JAVA_HOME", System.getProperty("java.home"))
            // The plugin only tells the driver what ran.
            .set("spark.plugins", "io.rowview.RowviewPlugin")
            .set("spark.rowview.attach", "false");
    yarn.getConfig().forEach(entry -> conf.set("spark.hadoop." + entry.getKey(), entry.getValue()));
    spark = SparkSession.builder().config(conf).getOrCreate();
    Stores.writeInput(spark, root);
  }

  @ParameterizedTest(name = "{0}")
  @ValueSource(strings = {"parquet", "orc", "csv"})
  void writesStocksFilesToHdfs(String format) throws Exception {
    Stores.assertSameFiles(spark, root, format);

    assertThat(Spark.report())
        .filteredOn(task -> task.isWrite() && task.text("path").endsWith("/data/" + format))
        .filteredOn(task -> task.number("rows") > 0)
        .singleElement()
        .satisfies(task -> assertThat(task.patches()).contains("views", "group", format));
    Await.until("the write is summed up", () -> !summaries(format).isEmpty());
    assertThat(summaries(format)).singleElement().asString().contains("189,608 rows in 3 files");
  }

  @AfterAll
  void stop() throws IOException {
    for (Closeable part : new Closeable[] {spark, yarn, hdfs == null ? null : hdfs::close}) {
      if (part != null) {
        part.close();
      }
    }
  }

  private List<String> summaries(String format) throws IOException {
    return Spark.log().stream().filter(line -> line.contains("/data/" + format + " in ")).toList();
  }

  /** The node manager is on this host, so nothing of Spark needs to be shipped. */
  private static String jars() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar") && !entry.equals(Build.agentJar().toString()))
        .map(jar -> "local:" + jar)
        .collect(Collectors.joining(","));
  }
}
