package io.rowview.apps.jar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Finished;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Release;
import io.rowview.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;

/** A finished run of the built jar, as a command or as the agent of a small program. */
public record JarRun(int exit, String out, String err) {
  static final String JAR = Build.agentJar().toString();

  /** The class path of a Spark, behind these entries. */
  static String spark(Path... first) throws IOException, InterruptedException {
    return Stream.concat(
            Arrays.stream(first).map(entry -> entry.toAbsolutePath().toString()),
            Artifacts.classPath(List.of(Release.SPARK_4_1.module("sql"))).stream())
        .collect(joining(File.pathSeparator));
  }

  static String agent(String arguments) {
    return "-javaagent:" + JAR + "=" + arguments;
  }

  /** A command in this JVM, by the jar's own classes. Its paths must be absolute. */
  static JarRun inProcess(String... arguments) throws ReflectiveOperationException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    // The jar has picocli under another name than the one that this class could compile against.
    Method factory = Main.class.getDeclaredMethod("commandLine");
    factory.setAccessible(true);
    Object command = factory.invoke(null);
    MethodUtils.invokeMethod(command, "setOut", new PrintWriter(out));
    MethodUtils.invokeMethod(command, "setErr", new PrintWriter(err));
    Object exit = MethodUtils.invokeExactMethod(command, "execute", new Object[] {arguments});
    return new JarRun((Integer) exit, out.toString(), err.toString());
  }

  /** A command by {@code java -jar}, in this folder. */
  public static JarRun commandLine(Path folder, String... arguments) throws Exception {
    return ofCopy(Build.agentJar(), folder, arguments);
  }

  static JarRun ofCopy(Path jar, Path folder, String... arguments) throws Exception {
    // Whatever certify keeps goes with the test's folder.
    return run(
        folder, List.of("-Djava.io.tmpdir=" + folder, "-jar", jar.toString()), List.of(arguments));
  }

  public static JarRun inHeap(String heap, Path folder, String... arguments) throws Exception {
    return run(folder, List.of("-Xmx" + heap, "-jar", JAR), List.of(arguments));
  }

  static JarRun onJava(Path javaHome, Path folder, String... arguments) throws Exception {
    return run(
        javaHome, folder, List.of("-Djava.io.tmpdir=" + folder, "-jar", JAR), List.of(arguments));
  }

  static JarRun probe(Path folder, String classPath, String... options) throws Exception {
    return run(
        folder,
        List.of(options),
        List.of(
            "-cp", Jars.of(Probe.class) + File.pathSeparator + classPath, Probe.class.getName()));
  }

  static JarRun probeWithPlugin(Path folder, String classPath, Path jar) throws Exception {
    return run(
        folder,
        List.of(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dspark.master=local",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.ui.enabled=false",
            "-Dspark.plugins=io.rowview.RowviewPlugin",
            "-cp",
            classPath),
        List.of(
            "org.apache.spark.deploy.SparkSubmit",
            "--jars",
            jar.toUri().toString(),
            "--class",
            ContextProbe.class.getName(),
            Jars.of(ContextProbe.class).toString()));
  }

  private static JarRun run(Path folder, List<String> options, List<String> rest) throws Exception {
    return run(JavaCommand.currentJavaHome(), folder, options, rest);
  }

  private static JarRun run(Path javaHome, Path folder, List<String> options, List<String> rest)
      throws Exception {
    Path err = folder.resolve("stderr");
    ProcessBuilder command =
        JavaCommand.of(
            javaHome,
            Stream.of(Build.coverageAgent(), options, rest).flatMap(List::stream).toList());
    Finished jvm =
        Finished.run(
            command.directory(folder.toFile()).redirectError(err.toFile()),
            folder.resolve("stdout"),
            Duration.ofMinutes(5));
    assertThat(jvm.hung()).as("the JVM hung").isFalse();
    return new JarRun(jvm.exitCode(), jvm.output(), Files.readString(err));
  }

  public JsonNode json() throws IOException {
    return new ObjectMapper().readTree(out);
  }

  List<String> rowviewLines() {
    return err.lines().filter(line -> line.startsWith("rowview")).toList();
  }
}
