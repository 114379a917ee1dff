package io.rowview.apps.savings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.jar.JarRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tab and the commands' pages as Chromium shows them, for 300 writes on two executors. */
public final class TabApp {
  private static final Path LOGS = Spark.WORK.resolve("events");
  private static final String MARKUP = "<img src=x onerror=document.title='run'>";
  private static final String NAMES = "#writes-table tbody td:first-child";
  private static final int SMALL_WRITES = 297;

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

  private Browser browser;
  private String application;

  @BeforeAll
  void writeAndUseTheLiveTab() throws Exception {
    SparkSession session = spark.session();
    Dataset<Row> few = session.sql("select id from range(0, 2, 1, 2)");
    few.write().option("encoding", "UTF-16").csv(folder(MARKUP));
    session
        .sql("select id, id % 4 day, md5(string(id)) shop from range(0, 2000000, 1, 2)")
        .write()
        .partitionBy("day")
        .parquet(folder("sales"));
    for (int write = 0; write < SMALL_WRITES; write++) {
      few.write().json(folder("small-" + write));
    }
    assertThatThrownBy(
            () ->
                session
                    .sql("select string(assert_true(id < 1)) from range(0, 2, 1, 2)")
                    .write()
                    .json(folder("broken")))
        .hasMessageContaining("is not true");
    session.sparkContext().listenerBus().waitUntilEmpty();
    browser = new Browser();
    useTheTab(session.sparkContext().uiWebUrl().get() + "/rowview/", "live");
    application = session.sparkContext().applicationId();
    session.stop();
  }

  @AfterAll
  void closeTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theHistoryServerHasTheSameTab() throws Exception {
    try (Server server = historyServer("with-jar", File.pathSeparator + Build.agentJar())) {
      useTheTab(server.url() + "/history/" + application + "/rowview/", "history");
    }
  }

  @Test
  void aHistoryServerWithoutTheJarOpensTheLog() throws Exception {
    try (Server server = historyServer("without-jar", "")) {
      browser.open(server.url() + "/history/" + application + "/jobs/", 1400);
      assertThat(browser.text()).contains("Completed Jobs");
      assertThat(browser.texts(".nav-link")).contains("Stages").doesNotContain("rowview");
    }
  }

  @Test
  void reportLeavesOutTheFailedWrite() throws Exception {
    JsonNode report = JarRun.commandLine(Spark.WORK, "report", "--json", LOGS.toString()).json();

    assertThat(report.get("tasks").asLong()).isEqualTo(2 * (SMALL_WRITES + 2));
    assertThat(report.get("failedWrites").asLong()).isOne();
    assertThat(report.get("stockEncoderRows").asLong()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "estimate"})
  void aCommandsPageSortsAndFiltersAndFitsAPhone(String command) throws Exception {
    Path page = Spark.WORK.resolve(command + ".html");
    Files.writeString(
        page, JarRun.commandLine(Spark.WORK, command, "--html", LOGS.toString()).out());
    String table = "(//table[.//button='table'])";
    String names = "td[data-head=table]";
    browser.open(page.toUri().toString(), 1400);
    browser.photograph(command);
    browser.open(page.toUri().toString(), 400);
    browser.photograph(command + "-narrow");

    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(400);
    browser.click(table + "//button[.='rows']");
    assertThat(browser.texts(names).get(0)).contains("/sales");
    browser.click(table + "//button[.='rows']");
    assertThat(browser.texts(names)).last().asString().contains("/sales");
    browser.type(table + "/preceding-sibling::input[1]", "SMALL-29");
    assertThat(browser.texts(names)).hasSize(8);
    browser.photograph(command + "-filtered");
    assertThat(browser.evaluate("document.images.length").asInt()).isZero();
  }

  private void useTheTab(String url, String name) throws Exception {
    browser.open(url, 1400);
    browser.photograph(name);
    assertThat(browser.text())
        .contains("rowview saved an estimated", "1 write whose job or commit failed");
    assertThat(browser.texts("figure span").get(0)).endsWith("/sales");
    assertThat(browser.texts(NAMES)).hasSize(100).first().asString().contains("/broken", "failed");

    browser.click("//a[normalize-space()='3' and contains(@href, 'writes.page')]");
    assertThat(browser.texts(NAMES)).last().asString().contains(MARKUP, "unsupported-setting");
    assertThat(browser.evaluate("document.title").asText()).isNotEqualTo("run");

    browser.click("//th//a[contains(., 'rows')]");
    browser.click("//th//a[contains(., 'rows')]");
    assertThat(browser.texts(NAMES).get(0)).contains("/sales", "sorting");
    browser.photograph(name + "-sorted");
    String sorted = browser.evaluate("location.href").asText();
    browser.click("//td[@data-head='stage']/a");
    assertThat(browser.text()).contains("Details for Stage 1 ", "/ 2000000");
    browser.open(sorted, 1400);
    browser.click("//td[@data-head='query']/a");
    assertThat(browser.text()).contains("Details for Query 1");
  }

  private static String folder(String name) {
    return Spark.WORK.resolve(name).toString();
  }

  private Server historyServer(String name, String moreClassPath) throws Exception {
    int port = Server.freePort();
    List<String> arguments =
        List.of(
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-Dspark.history.fs.logDirectory=" + LOGS,
            "-Dspark.history.store.path=" + Spark.WORK.resolve("store-" + name),
            "-Dspark.history.ui.port=" + port,
            "-cp",
            System.getProperty("java.class.path") + moreClassPath,
            "org.apache.spark.deploy.history.HistoryServer");
    Server server =
        Server.start(
            JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments),
            "history-" + name,
            port);
    try {
      server.awaitPage("/api/v1/applications/" + application);
      return server;
    } catch (AssertionError silent) {
      server.close();
      throw silent;
    }
  }
}
