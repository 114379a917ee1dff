package io.rowview.apps.fork;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What Maven tells the tests about the build. Forked JVMs are told the same. */
public final class Build {
  static final String PROPERTY_PREFIX = "apps.";

  private Build() {}

  public static Path agentJar() {
    return Path.of(property("jar")).normalize();
  }

  public static Path target() {
    return Path.of(property("target"));
  }

  /** The project's files for Prometheus and Grafana. */
  public static Path monitoring() {
    return target().resolve("../../monitoring").normalize();
  }

  /** In a forked JVM and its executors, that JVM's working folder. */
  public static Path work() {
    return Path.of(property("work"));
  }

  /** Another JDK is named by a variable such as {@code JAVA21_HOME}. */
  public static Path javaHome(int version) {
    String variable = "JAVA" + version + "_HOME";
    return Path.of(Objects.requireNonNull(System.getenv(variable), variable + " is not set"));
  }

  /** The option of JaCoCo's agent if this JVM has one, for a JVM that it starts. */
  public static List<String> coverageAgent() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.matches("-javaagent:.*jacoco.*"))
        .toList();
  }

  public static String version() {
    return property("version");
  }

  /** How many random cases to run: as the property says, or this run's share of the usual. */
  public static int count(String name, int usual) {
    return Integer.getInteger(PROPERTY_PREFIX + name, share(usual));
  }

  /** The first rows of a table, as many as this run's share. */
  public static <T> Stream<T> share(Stream<T> table) {
    List<T> rows = table.toList();
    return rows.stream().limit(share(rows.size()));
  }

  private static int share(int count) {
    return (int) Math.ceil(count * Integer.parseInt(property("percent")) / 100.0);
  }

  static String property(String name) {
    String key = PROPERTY_PREFIX + name;
    return Objects.requireNonNull(System.getProperty(key), key + " is not set: run mvn verify");
  }
}
