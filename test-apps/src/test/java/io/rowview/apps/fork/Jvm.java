package io.rowview.apps.fork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.install.ReferenceApp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.DynamicTest;

/** A forked JVM with one Spark release, which runs apps and gives each scenario as a test. */
public final class Jvm {
  /** Files in the JVM's working folder. */
  public static final String REPORT = "report.jsonl";

  public static final String LOG = "jvm.log";

  /** How many the apps of this run have had so far. */
  static final AtomicInteger SCENARIOS = new AtomicInteger();

  private static final Duration HUNG_AFTER = Duration.ofMinutes(20);
  private static final Pattern TEST_LIBRARY =
      Pattern.compile("(junit-|opentest4j-|assertj-|byte-buddy-\\d).*\\.jar|(test-)?classes");

  private final Path work;
  private final List<String> artifacts = new ArrayList<>();
  private final List<String> frontOfClassPath = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<String> launcher = new ArrayList<>();
  private Path javaHome = JavaCommand.currentJavaHome();
  private boolean childLoader;
  private boolean needsReference;
  private Cluster cluster;

  private Jvm(String name, Release release) {
    work = Build.target().resolve("apps").resolve(name + "-" + release);
    artifacts.add(release.module("sql"));
    // Most apps are too short to repay the optimising compiler.
    options("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    // Without that compiler the JVM would keep only 48 MB of code, and Spark has more.
    options("-XX:ReservedCodeCacheSize=240m");
    // Spark's classes would cause a full collection each time that their space grows.
    options("-XX:MetaspaceSize=384m");
    // Old timestamps convert through the JVM's zone, which UTC would hide.
    options("-Duser.timezone=America/Los_Angeles", "-Djava.io.tmpdir=" + work.resolve("tmp"));
    property("apps.work", work);
    property("apps.spark", release.spark()).property("apps.scala", release.scala());
    System.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith(Build.PROPERTY_PREFIX))
        .forEach(key -> property(key, System.getProperty(key)));
  }

  /** The name is that of its working folder, under {@code target/apps}. */
  public static Jvm named(String name, Release release) {
    return new Jvm(name, release);
  }

  public String agentOption(String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add("report=" + work.resolve(REPORT));
    return "-javaagent:" + Build.agentJar() + "=" + String.join(",", all);
  }

  public Path work() {
    return work;
  }

  public Jvm agent(String... arguments) {
    return options(agentOption(arguments));
  }

  /** Later options override earlier ones; agents start in the order given. */
  public Jvm options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  public Jvm property(String key, Object value) {
    return options("-D" + key + "=" + value);
  }

  public Jvm onJava(int version) {
    javaHome = Build.javaHome(version);
    return this;
  }

  public Jvm optimisingCompiler() {
    return options("-XX:TieredStopAtLevel=4");
  }

  public Jvm libraries(String... coordinates) {
    artifacts.addAll(List.of(coordinates));
    return this;
  }

  /** The classes in this folder hide those of the libraries. */
  public Jvm patchedWith(Path classes) {
    frontOfClassPath.add(classes.toString());
    return this;
  }

  /** Runs tasks on two executor processes with these JVM options, which this JVM doesn't get. */
  public Jvm onCluster(List<String> everyExecutor, List<String> secondExecutor) {
    cluster = new Cluster(work, everyExecutor, secondExecutor);
    return this;
  }

  Jvm afterTheReference() {
    needsReference = true;
    return this;
  }

  public Jvm sparkInChildLoader() {
    childLoader = true;
    return this;
  }

  /**
   * Starts the apps through spark-submit's main class, with these arguments. Name any cluster
   * first.
   */
  public Jvm submitted(String... arguments) {
    launcher.add("org.apache.spark.deploy.SparkSubmit");
    launcher.addAll(List.of("--master", cluster == null ? "local[1]" : Cluster.MASTER));
    launcher.addAll(List.of(arguments));
    launcher.addAll(List.of("--class", AppRunner.class.getName(), "spark-internal"));
    return this;
  }

  /** Runs those of the apps that are selected, if any. */
  public Stream<DynamicTest> run(Class<?>... apps) throws IOException, InterruptedException {
    String name = work.getFileName().toString();
    List<Class<?>> selected =
        Stream.of(apps).filter(app -> AppFilter.CURRENT.hasApp(name, app.getSimpleName())).toList();
    if (selected.isEmpty()) {
      return Stream.empty();
    }
    if (needsReference) {
      property(Reference.PROPERTY, Reference.write());
    }
    return start(selected);
  }

  Stream<DynamicTest> start(List<Class<?>> apps) throws IOException, InterruptedException {
    FileUtils.deleteDirectory(work.toFile());
    Files.createDirectories(work.resolve("tmp"));
    ProcessBuilder command = command(apps);
    Journal journal = new Journal(work);
    CompletableFuture<Finished> jvm = Finished.meanwhile(command, work.resolve(LOG), HUNG_AFTER);
    DynamicTest ranToTheEnd =
        dynamicTest(
            "the JVM ran to its end",
            () -> {

              // The reference is written whatever the filter.
              SCENARIOS.addAndGet(apps.contains(ReferenceApp.class) ? 0 : journal.scenarios());
              jvm.join().assertSucceeded();
              assertThat(journal.scenarios() > 0 || !AppFilter.CURRENT.hasEveryScenario())
                  .as("a scenario ran")
                  .isTrue();
            });
    return Stream.concat(journal.follow(jvm), Stream.of(ranToTheEnd));
  }

  private ProcessBuilder command(List<Class<?>> apps) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(options);
    // A JVM cannot have two of JaCoCo's agents.
    if (options.stream().noneMatch(option -> option.contains("org.jacoco.agent"))) {
      arguments.addAll(0, Build.coverageAgent());
    }
    List<String> classPath = classPath();
    if (cluster != null) {
      arguments.addAll(cluster.prepare(javaHome, classPath));
    }
    arguments.addAll(List.of(StringUtils.split(System.getProperty("apps.options", ""))));
    arguments.addAll(classPathArguments(classPath));
    arguments.addAll(launcher.isEmpty() ? List.of(AppRunner.class.getName()) : launcher);
    apps.stream().map(Class::getName).forEach(arguments::add);
    ProcessBuilder command = JavaCommand.forSpark(javaHome, arguments).directory(work.toFile());
    // A worker builds its executors' command lines from these.
    command.environment().put("SPARK_HOME", work.toString());
    command.environment().put("SPARK_SCALA_VERSION", "2.13");
    // Partition folders have names that ASCII can't hold.
    command.environment().put("LC_ALL", "C.UTF-8");

    return command;
  }

  private List<String> classPath() throws IOException, InterruptedException {
    List<String> classPath = new ArrayList<>(frontOfClassPath);
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> TEST_LIBRARY.matcher(Path.of(entry).getFileName().toString()).matches())
        .filter(entry -> entry.endsWith(".jar") || Path.of(entry).startsWith(Build.target()))
        .forEach(classPath::add);
    classPath.addAll(Artifacts.classPath(artifacts));
    return classPath;
  }

  private List<String> classPathArguments(List<String> classPath) throws IOException {
    if (!childLoader) {
      return List.of("-cp", String.join(File.pathSeparator, classPath));
    }
    Path jar = Jars.of(ChildLoaderMain.class);
    Path list = Files.write(work.resolve("child-class-path"), classPath);
    return List.of("-cp", jar.toString(), ChildLoaderMain.class.getName(), list.toString());
  }
}
