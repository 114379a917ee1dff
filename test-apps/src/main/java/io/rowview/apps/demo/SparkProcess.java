package io.rowview.apps.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.JavaCommand;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link SparkWorker} in a JVM of its own, so that no run warms up the other's code. */
final class SparkProcess implements Closeable {
  private final String name;
  private final Path log;
  private final Process process;
  private final PrintStream requests;
  private final BufferedReader answers;

  SparkProcess(String name, Path work, List<String> jvmOptions) throws IOException {
    this.name = name;
    this.log = work.resolve(name + ".log");
    List<String> arguments = new ArrayList<>(jvmOptions);
    arguments.addAll(List.of("-Xmx2g", "-XX:+UseParallelGC", "-Djava.io.tmpdir=" + work));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
    arguments.add(SparkWorker.class.getName());
    this.process =
        JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments)
            .directory(work.toFile())
            .redirectError(log.toFile())
            .start();
    this.requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    this.answers = process.inputReader(UTF_8);
  }

  String ask(String request, Path path) throws IOException {
    requests.println(request + " " + path.toUri());
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith(SparkWorker.DONE)) {
        return line.substring(SparkWorker.DONE.length());
      }
      if (line.startsWith(SparkWorker.FAILED)) {
        throw new DemoFailure(line.substring(SparkWorker.FAILED.length()));
      }
    }
    throw new DemoFailure("the " + name + " JVM ended early:\n" + Files.readString(log));
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }
}
