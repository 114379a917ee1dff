package io.rowview.bench.writes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The JVM of one arm, which waits between the runs that it is asked for. */
final class ArmJvm implements AutoCloseable {
  static final String LOG = "stderr.log";
  private static final Pattern FILLS_ON = Pattern.compile("rowview .*; on: fills\\b");

  private final Assignment assignment;
  private final Process process;
  private final PrintStream requests;
  private final BufferedReader answers;

  ArmJvm(Assignment assignment, Process process) {
    this.assignment = assignment;
    this.process = process;
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    answers = process.inputReader(UTF_8);
  }

  Arm arm() {
    return assignment.arm();
  }

  /** Waits until Spark has started, or until the inputs are there. */
  void awaitReady() throws IOException {
    answer();
    // A task's report cannot name this patch, which works inside the scan.
    boolean needsFills = arm() == Arm.FILLS || arm() == Arm.SCAN_FILLS;
    if (needsFills && !FILLS_ON.matcher(Files.readString(log())).find()) {
      throw new IllegalStateException("The agent did not apply fills; see " + log());
    }
  }

  Sample run(Workload workload) throws IOException {
    requests.println(assignment.workloads().indexOf(workload));
    return Json.MAPPER.readValue(answer(), Sample.class);
  }

  /** Libraries and profilers print here too, and their lines are passed on. */
  private String answer() throws IOException {
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith(Measurer.ANSWER)) {
        return line.substring(Measurer.ANSWER.length());
      }
      System.out.println(line);
    }
    process.onExit().join();
    String cause =
        Files.readAllLines(log()).stream()
            .filter(line -> line.startsWith("Exception in thread") || line.startsWith("Error"))
            .findFirst()
            .orElse("exit code " + process.exitValue());
    throw new IllegalStateException("The " + arm() + " JVM failed: " + cause + "\nSee " + log());
  }

  private Path log() {
    return Path.of(assignment.work(), LOG);
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }
}
