package io.rowview.apps.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.net.Proxy;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The plugin as the whole install, on two executors of which the second forbids attaching. */
public final class ClusterPluginApp {
  @RegisterExtension
  static final Spark spark =
      PluginApp.withJmx().set("spark.ui.enabled", true).set("spark.ui.port", 0);

  @Test
  void writesStocksFilesAndNamesTheExecutorWithoutTheAgent() throws Exception {
    Write write =
        Write.of("mixed", "select id, id % 2 k from range(0, 8000, 1, 8)").partitionBy("k");
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome mixed = spark.run(write).assertSucceeded();

    assertThat(mixed.files()).isEqualTo(stock.files());
    assertThat(mixed.report())
        .isNotEmpty()
        .allMatch(line -> line.text("executor").equals("0") && line.patches().contains("parquet"));
    assertThat(PluginApp.summary(mixed)).contains("Saved");
    Await.until(
        "the driver names the executor",
        () -> Spark.log().stream().anyMatch(line -> line.matches(".*without the agent: 1\\b.*")));
    Await.until(
        "JMX shows the rows",
        () -> PluginApp.counter("rows.parquet") == 1000L * mixed.report().size());
    URI tab = URI.create(spark.session().sparkContext().uiWebUrl().get() + "/rowview/");
    assertThat(tab.toURL().openConnection(Proxy.NO_PROXY).getInputStream())
        .asString(UTF_8)
        .contains("1 executor had no agent", "-javaagent");
    String application = spark.session().sparkContext().applicationId();
    assertThat(Spark.WORK.resolve("work").resolve(application).resolve("1/stderr"))
        .content()
        .containsPattern("rowview .*WARNING.*-javaagent");
  }
}
