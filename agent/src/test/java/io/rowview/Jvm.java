package io.rowview;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A finished run of the built jar in a JVM of its own. */
record Jvm(int exit, String out, String err) {
  static final String JAR = Path.of("target/rowview.jar").toAbsolutePath().toString();

  private static final String TEST_CLASSES =
      Path.of("target/test-classes").toAbsolutePath().toString();

  /** The Spark that the module is compiled against, behind these entries. */
  static String spark(Path... first) {
    Stream<String> jars =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.endsWith(".jar"))
            .filter(entry -> !new File(entry).getName().startsWith("rowview"));
    return Stream.concat(Arrays.stream(first).map(entry -> entry.toAbsolutePath().toString()), jars)
        .collect(Collectors.joining(File.pathSeparator));
  }

  static String agent(String arguments) {
    return "-javaagent:" + JAR + "=" + arguments;
  }

  static Jvm commandLine(Path folder, String... arguments) throws Exception {
    // Whatever certify keeps goes with the test's folder.
    return run(folder, List.of("-Djava.io.tmpdir=" + folder, "-jar", JAR), List.of(arguments));
  }

  static Jvm probe(Path folder, String classPath, String... options) throws Exception {
    return main(folder, Probe.class, classPath, options);
  }

  static Jvm main(Path folder, Class<?> main, String classPath, String... options)
      throws Exception {
    String entries = TEST_CLASSES + File.pathSeparator + classPath;
    return run(folder, List.of(options), List.of("-cp", entries, main.getName()));
  }

  private static Jvm run(Path folder, List<String> options, List<String> rest)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(rest);
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(5, MINUTES)).as("the JVM ended").isTrue();
    } finally {
      process.destroy();
    }
    return new Jvm(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  List<String> rowviewLines() {
    return err.lines().filter(line -> line.startsWith("rowview")).toList();
  }
}
