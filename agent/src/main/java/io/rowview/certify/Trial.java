package io.rowview.certify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.agent.Agent;
import io.rowview.gate.Log;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the suite on stock Spark, then starts the agent and runs it again. One JVM does both, since
 * stock's own footers differ between JVMs. It works in the current folder.
 */
public final class Trial {
  private static final Path REPORT = Path.of("report.jsonl");
  private static final Path MATRIX = Path.of("matrix.txt");
  private static final PrintStream PARENT = new PrintStream(System.out, true, UTF_8);

  private static @Nullable Instrumentation instrumentation;

  private final LocalSpark spark = new LocalSpark();
  private final Set<Patch> failed = EnumSet.noneOf(Patch.class);

  private Trial() {}

  public static void premain(String unused, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) {
    try {
      new Trial().run();
      PARENT.println(TrialJvm.FINISHED);
    } catch (Throwable failure) {
      Thread thread = Thread.currentThread();
      thread.getThreadGroup().uncaughtException(thread, failure);
    }
    // Spark's threads would keep the JVM alive, and all that it would clean up is in this folder.
    Runtime.getRuntime().halt(0);
  }

  private void run() throws IOException {
    Suite.INPUTS.forEach(spark::addInput);
    Map<Write, Outcome> stock = new LinkedHashMap<>();
    for (Write write : Suite.WRITES) {
      progress("stock  " + write.name());
      if (!write.isOptional() || spark.understands(write)) {
        stock.put(write, spark.write(write, "stock", Map.of()));
      }
    }
    Map<String, String> stockFills = Fills.results();
    PARENT.println(TrialJvm.PATCHING);
    startAgent();
    conclude(Set.of(Patch.FILLS), "fills", Fills.difference(stockFills, Fills.results()));
    compareAll(stock);
  }

  /** Patches alone come first, so that one that fails does not take its partners with it. */
  private void compareAll(Map<Write, Outcome> stock) throws IOException {
    Set<Patch> untried = EnumSet.complementOf(EnumSet.of(Patch.FILLS));
    for (int size = 1; size <= Patch.values().length; size++) {
      for (Map.Entry<Write, Outcome> write : stock.entrySet()) {
        for (Write.Run run : write.getKey().runs()) {
          if (run.allowed().size() == size && Collections.disjoint(run.allowed(), failed)) {
            String name = write.getKey().name();
            conclude(run.allowed(), name, compare(write.getKey(), run, write.getValue()));
            untried.removeAll(run.expected());
          }
        }
      }
    }
    untried.forEach(patch -> fail(patch, "it is compared only together with a patch that failed"));
  }

  /** The agent accepts this build because a matrix that lasts only for the trial lists it. */
  private void startAgent() throws IOException {
    ClassLoader loader = Trial.class.getClassLoader();
    Matrix.record(MATRIX, ClassFiles.of(loader), EnumSet.allOf(Patch.class), 0);
    Agent.start("matrix=" + MATRIX + ",report=" + REPORT, Objects.requireNonNull(instrumentation));
    Agent.installationOf(loader).orElseThrow().refusals().forEach(this::fail);
  }

  private Optional<String> compare(Write write, Write.Run run, Outcome stock) throws IOException {
    if (stock.failed() != write.shouldFail()) {
      return Optional.of("stock Spark " + (stock.failed() ? "threw " + stock.error() : "wrote it"));
    }
    Set<Patch> others = EnumSet.allOf(Patch.class);
    others.removeAll(run.allowed());
    Map<String, String> settings =
        Map.of("spark.rowview.disable", Patch.join(others), "spark.rowview.writers", "3");
    Files.write(REPORT, new byte[0]);
    Outcome patched = spark.write(write, Patch.join(run.allowed()), settings);
    List<TaskReport> tasks =
        Files.readAllLines(REPORT).stream()
            .map(TaskReport::parse)
            .flatMap(Optional::stream)
            .toList();
    return stock.difference(patched).or(() -> idle(run.expected(), tasks));
  }

  /** The same bytes prove nothing of a patch that left the write to Spark. */
  private static Optional<String> idle(Set<Patch> expected, List<TaskReport> tasks) {
    for (Patch patch : expected) {
      if (tasks.stream().noneMatch(task -> task.patches().contains(patch.id()))) {
        Optional<String> reason =
            tasks.stream()
                .flatMap(task -> Stream.ofNullable(task.declined().get(patch.id())))
                .findFirst();
        return Optional.of(
            patch.id() + " did not run" + reason.map(why -> " (" + why + ")").orElse(""));
      }
    }
    return Optional.empty();
  }

  private void conclude(Set<Patch> patches, String name, Optional<String> fault) {
    progress((fault.isEmpty() ? "same   " : "FAILED ") + name + ", with " + Patch.join(patches));
    fault.ifPresent(why -> patches.forEach(patch -> fail(patch, name + ": " + why)));
  }

  private void fail(Patch patch, String why) {
    failed.add(patch);
    PARENT.println(TrialJvm.FAILED + patch.id() + " " + Log.printable(why));
  }

  private static void progress(String message) {
    PARENT.println(TrialJvm.PROGRESS + "  " + message);
  }
}
