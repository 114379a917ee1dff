package io.rowview.apps.fork;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Spark's {@code local-cluster}: two executor processes, with one task slot each. */
record Cluster(Path work, List<String> everyExecutor, List<String> secondExecutor) {
  static final String MASTER = "local-cluster[2,1,1024]";

  /**
   * Spark speculates only on another host, and gives all executors the same options. So those with
   * odd ids start with the loopback address as their host's name, and with options of their own.
   */
  private static final String JAVA =
      """
      #!/usr/bin/env bash
      if [[ " $* " =~ " --executor-id "[0-9]*[13579]" " ]]; then
        exec '%1$s' %2$s "${@/#localhost/127.0.0.1}"
      fi
      exec '%1$s' "$@"
      """;

  /** Returns the driver's options. */
  List<String> prepare(Path javaHome, List<String> classPath) throws IOException {
    Files.createDirectories(work.resolve("jars"));
    Path java = Files.createDirectories(work.resolve("jdk/bin")).resolve("java");
    Files.writeString(java, JAVA.formatted(javaHome.resolve("bin/java"), quoted(secondExecutor)));
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    List<String> options = new ArrayList<>(Build.coverageAgent());
    options.addAll(everyExecutor);
    options.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dapps.work=" + work));
    return List.of(
        "-Dspark.master=" + MASTER,
        "-Dspark.cores.max=2",
        "-Dspark.scheduler.minRegisteredResourcesRatio=1",
        "-Dspark.scheduler.maxRegisteredResourcesWaitingTime=5min",
        "-Dspark.executorEnv.JAVA_HOME=" + work.resolve("jdk"),
        "-Dspark.executor.extraClassPath=" + String.join(File.pathSeparator, classPath),
        "-Dspark.executor.extraJavaOptions=" + quoted(options));
  }

  private static String quoted(List<String> options) {
    return String.join(" ", options.stream().map(option -> "'" + option + "'").toList());
  }
}
