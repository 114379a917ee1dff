package io.rowview.apps.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Predicate;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the plugin tells the driver's log and Spark's metrics system. */
public final class PluginApp {
  @RegisterExtension static final Spark spark = withJmx();

  static Spark withJmx() {
    return new Spark()
        .set("spark.metrics.conf.*.sink.jmx.class", "org.apache.spark.metrics.sink.JmxSink");
  }

  @Test
  void sumsUpEachWrite() throws Exception {
    Write write = Write.of("summed", "select id, id % 2 k from range(0, 1000, 1, 2)");
    long rows = counter("rows");
    Outcome fast = spark.run(write.partitionBy("k")).assertSucceeded();
    Outcome declined =
        spark.run(write.format("csv").option("encoding", "UTF-16")).assertSucceeded();

    assertThat(summary(fast))
        .contains(" INFO ", "1,000 rows in 4 files", "estimated")
        .doesNotContain("faster");
    assertThat(summary(declined)).contains("unsupported-setting");
    Await.until("JMX shows the rows", () -> counter("rows") == rows + 2000);
    assertThat(counter("rows.parquet")).isEqualTo(rows + 1000);
    assertThat(Spark.log()).noneMatch(line -> line.contains("without the agent"));
  }

  @Test
  void itsLineFollowsTheLogLevel() throws Exception {
    Write write = Write.of("quiet", "select id from range(9)");
    Configurator.setLevel("io.rowview", Level.WARN);
    try {
      Outcome quiet = spark.run(write).assertSucceeded();
      assertThat(Spark.log()).noneMatch(line -> line.contains(quiet.folder().toString()));
    } finally {
      Configurator.setLevel("io.rowview", Level.INFO);
    }
  }

  static String summary(Outcome write) throws IOException {
    Predicate<String> isSummary =
        line -> line.matches(".* Wrote .* to file:" + write.folder() + " in .*");
    Await.until("the write is summed up", () -> Spark.log().stream().anyMatch(isSummary));
    List<String> lines = Spark.log().stream().filter(isSummary).toList();
    assertThat(lines).hasSize(1);
    return lines.get(0);
  }

  static long counter(String name) throws Exception {
    MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
    long count = 0;
    ObjectName pattern = new ObjectName("metrics:name=*RowviewPlugin." + name + ",*");
    for (ObjectName counter : jmx.queryNames(pattern, null)) {
      count = Math.max(count, (Long) jmx.getAttribute(counter, "Count"));
    }
    return count;
  }
}
