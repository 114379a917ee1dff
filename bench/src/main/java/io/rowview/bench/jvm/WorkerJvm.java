package io.rowview.bench.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.JavaCommand;
import io.rowview.bench.writes.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JVM with Spark that answers each line of JSON with a line of JSON. */
public final class WorkerJvm implements AutoCloseable {
  private final Path log;
  private final Process process;
  private final PrintStream requests;
  private final BufferedReader answers;

  public WorkerJvm(Path work, List<String> options, Class<?> main) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    log = Files.createDirectories(work).resolve("stderr.log");
    process =
        JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments)
            .directory(work.toFile())
            .redirectError(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    answers = process.inputReader(UTF_8);
  }

  public <T> T ask(Object request, Class<T> answer) throws IOException {
    requests.println(Json.MAPPER.writeValueAsString(request));
    // Libraries and profilers print here too.
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith("{")) {
        return Json.MAPPER.readValue(line, answer);
      }
    }
    throw new IllegalStateException("A JVM failed in " + request + "; see " + log);
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }
}
