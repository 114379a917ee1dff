package io.rowview.apps.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.faults.Watchdog;
import io.rowview.apps.faults.WatchedCommitProtocol;
import io.rowview.apps.faults.WatchedFileSystem;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An app's Spark session, in a forked JVM. */
public final class Spark implements BeforeAllCallback, AfterAllCallback {
  public static final Path WORK = Build.work();
  public static final String ENABLED = "spark.rowview.enabled";
  public static final String DISABLE = "spark.rowview.disable";
  public static final String WRITERS = "spark.rowview.writers";
  public static final String VERIFY = "spark.rowview.verify";

  private static final Pattern INPUT_NAME = Pattern.compile("\\{([A-Z][A-Z_0-9]+)}");

  private final SparkConf conf = new SparkConf();
  private SparkSession session;
  private Path output;
  private int writes;

  public Spark() {
    local("1");
    set("spark.unsafe.exceptionOnMemoryLeak", true);
    set("spark.sql.shuffle.partitions", 2);
    set("spark.sql.session.timeZone", "Asia/Kolkata");
    // With this, a scan of variants is followed by a projection, and has no batches to give.
    set("spark.sql.variant.pushVariantIntoScan", false);
    // Without native code, Hadoop's own local file system starts a process for every new file.
    set("spark.hadoop.fs.file.impl", QuickFileSystem.class.getName());
  }

  /** A setting for the whole application. */
  public Spark set(String key, Object value) {
    conf.set(key, value.toString());
    return this;
  }

  /** Task slots, and optionally attempts, as in {@code 1,4}. No effect in a JVM with a cluster. */
  public Spark local(String slots) {
    return set("spark.master", System.getProperty("spark.master", "local[" + slots + "]"));
  }

  /** Faults can be planted, and every write is held to the {@link Watchdog}'s rules. */
  public Spark watched() {
    set("spark.plugins", Watchdog.class.getName());
    set("spark.sql.sources.commitProtocolClass", WatchedCommitProtocol.class.getName());
    return set("spark.hadoop.fs.file.impl", WatchedFileSystem.class.getName());
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    start(context.getRequiredTestClass().getSimpleName());
  }

  /** For an app that has several sessions, one after another. */
  public void start(String app) {
    output = WORK.resolve(app);
    session = SparkSession.builder().config(conf).appName(app).getOrCreate();
    assertThat(session.version()).isEqualTo(System.getProperty("apps.spark"));
    assertThat(scala.util.Properties.versionNumberString())
        .startsWith(System.getProperty("apps.scala") + ".");
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    stop();
  }

  public void stop() throws IOException {
    if (session != null) {
      session.stop();
      // The next app may choose another file system.
      FileSystem.closeAll();
    }
  }

  public SparkSession session() {
    return session;
  }

  Spark newStockSession() {
    Spark stock = new Spark();
    stock.session = session.newSession();
    stock.session.conf().set(ENABLED, false);
    return stock;
  }

  /** Skips the scenario on an older Spark. */
  public void assumeAtLeast(String version) {
    assumeTrue(isAtLeast(version), "needs Spark " + version);
  }

  public boolean isAtLeast(String version) {
    return session.version().compareTo(version) >= 0;
  }

  /** In the query, {@code {FLAT}} stands for that {@link Input}. */
  public Dataset<Row> sql(String query) {
    INPUT_NAME
        .matcher(query)
        .results()
        .forEach(name -> read(Input.valueOf(name.group(1))).createOrReplaceTempView(name.group(1)));
    return session.sql(INPUT_NAME.matcher(query).replaceAll("$1"));
  }

  public Dataset<Row> read(Input input) {
    return input.read(this);
  }

  public Path newFolder(String name) {
    return output.resolve(++writes + "-" + name.replaceAll("\\W+", "-"));
  }

  /** Writes the inputs now, so that their tasks are no part of a later outcome. */
  public void prepare(Input... inputs) {
    List.of(inputs).forEach(this::read);
  }

  public Outcome run(Write write) throws IOException, TimeoutException {
    return run(write, newFolder(write.name));
  }

  public Outcome run(Write write, Path folder) throws IOException, TimeoutException {
    return run(write, folder, Map.of());
  }

  /** Runs a write with rowview switched off. */
  public Outcome runStock(Write write) throws IOException, TimeoutException {
    return runStock(write, newFolder(write.name + " stock"));
  }

  public Outcome runStock(Write write, Path folder) throws IOException, TimeoutException {
    Outcome stock = run(write, folder, Map.of(ENABLED, "false"));
    assertThat(stock.report()).allMatch(Spark::ranStock, "ran stock");
    return stock;
  }

  /** No write patch did work. The fills are not part of a write, and have no switch. */
  public static boolean ranStock(ReportLine line) {
    return line.patches().stream().allMatch("fills"::equals);
  }

  public static List<ReportLine> report() throws IOException {
    return ReportLine.readAll(WORK.resolve(Jvm.REPORT));
  }

  /** What this JVM has printed and logged so far. */
  public static List<String> log() throws IOException {
    return Files.readAllLines(WORK.resolve(Jvm.LOG));
  }

  private Outcome run(Write write, Path folder, Map<String, String> overrides)
      throws IOException, TimeoutException {
    Map<String, String> settings = new HashMap<>(write.settings);
    settings.putAll(overrides);
    Events events = new Events();
    Throwable error = null;
    int earlierLines = report().size();
    session.sparkContext().listenerBus().waitUntilEmpty();
    session.sparkContext().addSparkListener(events);
    settings.forEach(session.conf()::set);
    try {
      write.action.writeTo(this, folder.toString());
    } catch (Exception e) {
      error = e;
    } finally {
      settings.keySet().forEach(this::restore);
      session.sparkContext().listenerBus().waitUntilEmpty();
      // A job can end before its last task does.
      Await.until("every task has ended", events::allTasksEnded);
      session.sparkContext().removeSparkListener(events);
    }
    Watchdog.assertNoBreach();
    List<ReportLine> lines = report();
    return new Outcome(folder, error, events, lines.subList(earlierLines, lines.size()));
  }

  private void restore(String key) {
    if (conf.contains(key)) {
      session.conf().set(key, conf.get(key));
    } else {
      session.conf().unset(key);
    }
  }
}
