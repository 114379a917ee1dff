package io.rowview.certify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.CertifyCase;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import io.rowview.runtime.Reason;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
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
 * Runs every package's cases on stock Spark, then starts the agent and runs it again. One JVM does
 * both, since stock's own footers differ between JVMs. It works in the current folder.
 */
public final class Certification {
  private static final Path REPORT = Path.of("report.jsonl");
  private static final PrintStream PARENT = new PrintStream(System.out, true, UTF_8);

  private static @Nullable Instrumentation instrumentation;

  private final Suite suite;
  private final Trial trial;
  private final Set<Patch> untried = EnumSet.allOf(Patch.class);
  private final Set<Patch> failed = EnumSet.noneOf(Patch.class);

  private final Catalog catalog = WritePathLoader.catalog();

  /** The arguments are those of the trial, and then each installed library's id and generation. */
  private Certification(List<String> arguments) {
    Map<Library, String> generations = new LinkedHashMap<>();
    for (Library library : catalog.libraries()) {
      int at = arguments.lastIndexOf(library.id());
      if (at >= Trial.ARGUMENTS) {
        generations.put(library, arguments.get(at + 1));
      }
    }
    trial = Trial.ofArguments(arguments);
    untried.retainAll(trial.patches());
    suite = new Suite(catalog, generations, trial.patches());
  }

  public static void premain(String unused, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) {
    try {
      new Certification(List.of(arguments)).run();
      PARENT.println(CertificationJvm.FINISHED);
    } catch (Throwable failure) {
      Thread thread = Thread.currentThread();
      thread.getThreadGroup().uncaughtException(thread, failure);
    }
    // Spark's threads would keep the JVM alive, and all that it would clean up is in this folder.
    Runtime.getRuntime().halt(0);
  }

  private void run() throws IOException {
    Map<CertifyCase, WriteResult> stock = new LinkedHashMap<>();
    for (CertifyCase write : suite.cases()) {
      progress("stock  " + write.name());
      stock.put(write, suite.writeStock(write, "stock"));
    }
    Map<Patch, Map<String, String>> stockResults = results();
    PARENT.println(CertificationJvm.PATCHING);
    suite
        .startAgent("report=" + REPORT, trial.matrix(), Objects.requireNonNull(instrumentation))
        .refusals()
        .forEach(this::fail);
    untried.removeAll(suite.absent());
    results()
        .forEach(
            (patch, results) -> {
              conclude(
                  Set.of(patch),
                  Set.of(patch),
                  patch.id(),
                  difference(stockResults.getOrDefault(patch, Map.of()), results));
              untried.remove(patch);
            });
    compareAll(stock);
  }

  private Map<Patch, Map<String, String>> results() {
    Map<Patch, Map<String, String>> results = new EnumMap<>(Patch.class);
    catalog.packages().forEach(advice -> results.putAll(advice.certifyResults()));
    return results;
  }

  private static Optional<String> difference(
      Map<String, String> stock, Map<String, String> patched) {
    if (stock.isEmpty()) {
      return Optional.of("stock Spark gives nothing to compare in this JVM");
    }
    return stock.entrySet().stream()
        .filter(result -> !result.getValue().equals(patched.get(result.getKey())))
        .findFirst()
        .map(result -> result.getKey() + " leaves other values than stock's");
  }

  /** Patches alone come first, so that one that fails does not take its partners with it. */
  private void compareAll(Map<CertifyCase, WriteResult> stock) throws IOException {

    for (int size = 1; size <= Patch.values().length; size++) {
      for (Map.Entry<CertifyCase, WriteResult> write : stock.entrySet()) {
        for (CertifyCase.Run run : write.getKey().runs()) {
          if (run.allowed().size() == size
              && run.tries(trial.patches())
              && Collections.disjoint(run.allowed(), failed)) {
            String name = write.getKey().name() + (run.verified() ? " under verify" : "");
            conclude(
                run.allowed(),
                write.getKey().blamedFor(run, trial.unknown()),
                name,
                compare(write.getKey(), run, write.getValue()));
            untried.removeAll(run.expected());
          }
        }
      }
    }
    if (trial.matrix().isEmpty()) {
      untried.forEach(
          patch -> fail(patch, "it is compared only together with a patch that failed"));
    }
  }

  private Optional<String> compare(CertifyCase write, CertifyCase.Run run, WriteResult stock)
      throws IOException {
    if (stock.failed() != write.shouldFail()) {
      return Optional.of("stock Spark " + (stock.failed() ? "threw " + stock.error() : "wrote it"));
    }
    Files.write(REPORT, new byte[0]);
    WriteResult patched = suite.writePatched(write, run.allowed(), run.verified());
    List<TaskReport> tasks =
        Files.readAllLines(REPORT).stream()
            .map(TaskReport::parse)
            .flatMap(Optional::stream)
            .toList();
    return stock
        .difference(patched, write.comparedPart())
        .or(() -> lacksFeature(tasks) ? Optional.empty() : idle(run.expected(), tasks))
        .or(() -> run.verified() ? unverified(tasks) : Optional.empty());
  }

  /** With a user's matrix, a patch may rightly leave a write to Spark. */
  private boolean lacksFeature(List<TaskReport> tasks) {
    return trial.matrix().isPresent()
        && tasks.stream()
            .flatMap(task -> task.declined().values().stream())
            .anyMatch(why -> why.startsWith(Reason.UNKNOWN_BUILD.code()));
  }

  private static Optional<String> unverified(List<TaskReport> tasks) {
    return tasks.stream().allMatch(TaskReport::verify)
        ? tasks.stream()
            .flatMap(task -> task.declined().values().stream())
            .filter(why -> why.startsWith(Reason.UNVERIFIABLE.code()))
            .findFirst()
        : Optional.of("verify did not run");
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

  private void conclude(
      Set<Patch> patches, Set<Patch> blamed, String name, Optional<String> fault) {
    progress((fault.isEmpty() ? "same   " : "FAILED ") + name + ", with " + Patch.join(patches));
    fault.ifPresent(why -> blamed.forEach(patch -> fail(patch, name + ": " + why)));
  }

  private void fail(Patch patch, String why) {
    failed.add(patch);
    PARENT.println(CertificationJvm.FAILED + patch.id() + " " + Log.printable(why));
  }

  private static void progress(String message) {
    PARENT.println(CertificationJvm.PROGRESS + "  " + message);
  }
}
