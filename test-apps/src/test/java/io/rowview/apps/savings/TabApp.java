package io.rowview.apps.savings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Finished;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.jar.JarRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The tab as Chromium shows it. Each page leaves its picture in the working folder. */
public final class TabApp {
  private static final Path LOGS = Spark.WORK.resolve("events");
  private static final String MARKUP = "<img src=x onerror=document.title='run'>";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.ui.enabled", true)
          .set("spark.ui.port", 0)
          .set("spark.eventLog.enabled", true)
          .set("spark.eventLog.dir", LOGS);

  static {
    LOGS.toFile().mkdirs();
  }

  private String live;
  private String application;

  @BeforeAll
  void writeAndLookAtTheLiveTab() throws Exception {
    SparkSession session = spark.session();
    session
        .sql("select id, id % 4 day, string(id % 99) shop from range(90000)")
        .write()
        .parquet("raw");
    Dataset<Row> rows = session.read().parquet("raw");
    rows.where("shop > '2'").write().partitionBy("day").parquet("sales");
    rows.write().option("encoding", "UTF-16").csv(MARKUP);
    session.sparkContext().listenerBus().waitUntilEmpty();
    live = open("live", session.sparkContext().uiWebUrl().get() + "/rowview/");
    application = session.sparkContext().applicationId();
    session.stop();
  }

  @Test
  void theLiveTabShowsEachWrite() {
    assertShowsTheWrites(live);
  }

  @Test
  void soDoesTheHistoryServer() throws Exception {
    assertShowsTheWrites(inHistoryServer(File.pathSeparator + Build.agentJar(), "rowview"));
  }

  @Test
  void aHistoryServerWithoutTheJarOpensTheLog() throws Exception {
    assertThat(inHistoryServer("", "jobs")).contains("Completed Jobs").doesNotContain("/rowview/");
  }

  @Test
  void reportReadsTheEventLog() throws Exception {
    JsonNode report = JarRun.commandLine(Spark.WORK, "report", "--json", LOGS.toString()).json();

    assertThat(report.get("tasks").asLong()).isEqualTo(3);
    assertThat(report.get("stockEncoderRows").asLong()).isEqualTo(90_000);
    assertThat(report.get("estimatedSavingMillis").asLong()).isPositive();
  }

  private static void assertShowsTheWrites(String page) {
    assertThat(page)
        .containsPattern("href=\"[^\"]*/rowview/\"")
        .contains("/sales", "sorting", "rowview saved an estimated", "unsupported-setting")
        .contains("&lt;img")
        .doesNotContain("<img src=\"x\"", "<title>run");
  }

  private String inHistoryServer(String moreClassPath, String tab) throws Exception {
    int port = Server.freePort();
    List<String> arguments =
        List.of(
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-Dspark.history.fs.logDirectory=" + LOGS,
            "-Dspark.history.ui.port=" + port,
            "-cp",
            System.getProperty("java.class.path") + moreClassPath,
            "org.apache.spark.deploy.history.HistoryServer");
    String name = "history-" + tab;
    try (Server server =
        Server.start(JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments), name, port)) {
      server.awaitPage("/api/v1/applications/" + application);
      return open(name, server.url() + "/history/" + application + "/" + tab + "/");
    }
  }

  /** Returns the page's elements after its scripts have run. */
  private static String open(String name, String url) throws Exception {
    ProcessBuilder chromium =
        new ProcessBuilder(
            "chromium",
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
            "--user-data-dir=" + Files.createTempDirectory("chromium"),
            "--window-size=1200,640",
            "--screenshot=" + Spark.WORK.resolve(name + ".png"),
            "--dump-dom",
            url);
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start as root with its sandbox.
      chromium.command().add(1, "--no-sandbox");
    }
    chromium.redirectError(Spark.WORK.resolve(name + ".chromium.log").toFile());
    Finished run =
        Finished.run(chromium, Spark.WORK.resolve(name + ".html"), Duration.ofMinutes(2));
    run.assertSucceeded();
    return run.output();
  }
}
