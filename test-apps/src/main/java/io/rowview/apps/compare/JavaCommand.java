package io.rowview.apps.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.launcher.JavaModuleOptions;

/** The start of a command line for a JVM. Spark in it stays on this machine. */
public final class JavaCommand {
  private JavaCommand() {}

  public static ProcessBuilder of(Path javaHome, List<String> arguments) {
    List<String> command =
        new ArrayList<>(List.of(javaHome.resolve("bin").resolve("java").toString()));
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }

  public static ProcessBuilder forSpark(Path javaHome, List<String> arguments) {
    List<String> options =
        new ArrayList<>(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
    options.add("-Dspark.ui.enabled=false");
    options.addAll(arguments);
    ProcessBuilder process = of(javaHome, options);
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    process.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
    return process;
  }

  public static Path currentJavaHome() {
    return Path.of(System.getProperty("java.home"));
  }
}
