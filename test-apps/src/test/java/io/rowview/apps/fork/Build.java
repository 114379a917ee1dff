package io.rowview.apps.fork;

import java.nio.file.Path;
import java.util.Objects;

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

  /** In a forked JVM and its executors, that JVM's working folder. */
  public static Path work() {
    return Path.of(property("work"));
  }

  /** Another JDK is named by a variable such as {@code JAVA21_HOME}. */
  public static Path javaHome(int version) {
    String variable = "JAVA" + version + "_HOME";
    return Path.of(Objects.requireNonNull(System.getenv(variable), variable + " is not set"));
  }

  public static String version() {
    return property("version");
  }

  static String property(String name) {
    String key = PROPERTY_PREFIX + name;
    return Objects.requireNonNull(System.getProperty(key), key + " is not set: run mvn verify");
  }
}
