package io.rowview.bench.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.JavaCommand;
import io.rowview.bench.writes.InProcessFileSystem;
import io.rowview.bench.writes.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Worker} in its own JVM, with or without the agent. */
final class Side implements AutoCloseable {
  /** With four slots in this heap, a task's budget is this large. */
  static final int BUDGET_MEGABYTES = 8;

  private static final List<String> OPTIONS =
      List.of(
          "-Xms512m",
          "-Xmx512m",
          "-Xmn" + Peaks.RESOLUTION_MEGABYTES + "m",
          "-XX:+UseSerialGC",
          // Unless it compacts every time, this collector leaves some garbage in place.
          "-XX:MarkSweepAlwaysCompactCount=1",
          "-Duser.timezone=UTC",
          "-Dspark.master=local[4]",
          "-Dspark.sql.files.minPartitionNum=1",
          // About 3 MB, so that the larger sorts spill on both sides.
          "-Dspark.memory.fraction=0.014",
          "-Dspark.buffer.pageSize=512k",
          "-Dspark.local.dir=" + Worker.LOCAL_DIRECTORY,
          "-Dspark.diskStore.subDirectories=1",
          // Twenty queries then press on the cache of generated code as sixty do by default.
          "-Dspark.sql.codegen.cache.maxEntries=33",
          "-Dspark.sql.ui.retainedExecutions=2",
          "-Dspark.ui.retainedJobs=2",
          "-Dspark.ui.retainedStages=2",
          "-Dspark.hadoop.fs.file.impl=" + InProcessFileSystem.class.getName(),
          "-Dspark.log.level=ERROR");

  private final Path log;
  private final Process process;
  private final PrintStream requests;
  private final BufferedReader answers;

  Side(Path work, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(OPTIONS);
    arguments.addAll(options);
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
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

  Cost run(Request request) throws IOException {
    requests.println(Json.MAPPER.writeValueAsString(request));
    // Libraries and profilers print here too.
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith("{")) {
        return Json.MAPPER.readValue(line, Cost.class);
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
