package io.rowview.apps.savings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Finished;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The shipped settings, rules and dashboard, with a Prometheus that scrapes this driver. One
 * executor has no agent, and the other has a bug and an ORC that rowview does not know.
 */
public final class MonitoringApp {
  private static final Path SHIPPED = Build.monitoring();

  private static final ObjectMapper JSON = new ObjectMapper();

  @RegisterExtension
  static final Spark spark = new Spark().set("spark.ui.enabled", true).set("spark.ui.port", 0);

  private Server prometheus;
  private long parquetRows;

  @BeforeAll
  void scrapeAJob() throws Exception {
    String driver =
        "127.0.0.1:" + URI.create(spark.session().sparkContext().uiWebUrl().get()).getPort();
    Files.writeString(
        Spark.WORK.resolve("prometheus.yml"),
        "global: {evaluation_interval: 1s}\n"
            + Files.readString(SHIPPED.resolve("prometheus.yml"))
                .replace("127.0.0.1:4040", driver)
                .replace("15s", "1s"));
    Files.copy(SHIPPED.resolve("alerts.yml"), Spark.WORK.resolve("alerts.yml"));
    int port = Server.freePort();
    prometheus =
        Server.start(
            new ProcessBuilder(
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=series",
                "--web.listen-address=127.0.0.1:" + port),
            "prometheus",
            port);
    prometheus.awaitPage("/-/ready");
    Await.until("the driver is scraped", () -> !query("rowview_tasks_total").isEmpty());

    String rows = "select id, string(id) text from range(0, 1600000, 1, 16)";
    spark.run(Write.of("orc", rows).format("orc")).assertSucceeded();
    spark
        .run(
            Write.of("spoilt", rows)
                .set(Saboteur.SETTING, Saboteur.Bug.PARQUET_PAGE)
                .set(Spark.VERIFY, 1))
        .assertSucceeded();
    parquetRows = 100_000L * spark.run(Write.of("parquet", rows)).assertSucceeded().writes().size();
    Await.until(
        "the last write is scraped",
        () -> !query("rowview_patchRows_total{patch='parquet'} == " + parquetRows).isEmpty());
  }

  @AfterAll
  void stopPrometheus() {
    if (prometheus != null) {
      prometheus.close();
    }
  }

  @Test
  void everyAlertFires() {
    Await.until("three alerts fire", () -> query("ALERTS{alertstate='firing'}").size() == 3);
  }

  @Test
  void everyQueryOfTheDashboardFindsTheJob() throws Exception {
    List<String> queries =
        JSON.readTree(SHIPPED.resolve("dashboard.json").toFile()).findValuesAsText("expr");

    assertThat(parquetRows).isPositive();
    assertThat(queries)
        .isNotEmpty()
        .allSatisfy(
            text ->
                assertThat(
                        query(
                            "("
                                + text.replace("$__rate_interval", "5m").replace("$__range", "5m")
                                + ") > 0"))
                    .as(text)
                    .isNotEmpty());
  }

  @Test
  void promtoolAcceptsTheSettingsAndTheRulesPassTheirTests() throws Exception {
    try (InputStream tests = getClass().getResourceAsStream("alerts-test.yml")) {
      Files.copy(tests, Spark.WORK.resolve("alerts-test.yml"));
    }
    promtool("check", "config", SHIPPED.resolve("prometheus.yml").toString());
    promtool("test", "rules", "alerts-test.yml");
  }

  private static void promtool(String verb, String kind, String file) throws Exception {
    Finished.run(
            new ProcessBuilder("promtool", verb, kind, file),
            Spark.WORK.resolve("promtool.log"),
            Duration.ofMinutes(1))
        .assertSucceeded();
  }

  private JsonNode query(String text) throws IOException {
    URI page =
        URI.create(prometheus.url() + "/api/v1/query?query=" + URLEncoder.encode(text, UTF_8));
    try (InputStream answer = page.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return JSON.readTree(answer).requiredAt("/data/result");
    }
  }
}
