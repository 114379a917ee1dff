package io.rowview.apps.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.launcher.JavaModuleOptions;

/** The start of a command line for a JVM that runs Spark on this machine alone. */
public final class JavaCommand {
  private JavaCommand() {}

  public static ProcessBuilder forSpark(Path javaHome, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin").resolve("java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
    command.add("-Dspark.ui.enabled=false");
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    process.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
    return process;
  }

  public static Path currentJavaHome() {
    return Path.of(System.getProperty("java.home"));
  }
}
