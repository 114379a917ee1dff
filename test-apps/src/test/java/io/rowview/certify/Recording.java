package io.rowview.certify;

import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.CertifyCase;
import io.rowview.certify.CallCounter.Method;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Targets;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Runs the cases of {@code certify} in this JVM, first in stock and then with patches, and writes
 * the {@link Displaced} methods to a file. It is its own Java agent.
 */
public final class Recording {
  static final String RESULT = "displaced.txt";

  private static Instrumentation instrumentation;

  private Recording() {}

  public static void premain(String unused, Instrumentation given) {
    instrumentation = given;
    given.addTransformer(new CallCounter());
  }

  public static void main(String[] arguments) throws IOException {
    // Spark's threads would keep the JVM alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              Runtime.getRuntime().halt(1);
            });
    Files.write(Path.of(RESULT), record());
    Runtime.getRuntime().halt(0);
  }

  private static Set<String> record() throws IOException {
    Catalog catalog = WritePathLoader.catalog();
    ClassFiles files = ClassFiles.of(Recording.class.getClassLoader());
    Suite suite =
        new Suite(
            catalog,
            Generations.toTry(catalog.libraries(), files, Map.of()),
            EnumSet.allOf(Patch.class));
    Map<CertifyCase, Map<Method, Long>> stock = new LinkedHashMap<>();
    // A write that fails stops at another row on each side.
    for (CertifyCase write : suite.cases().stream().filter(each -> !each.shouldFail()).toList()) {
      // The lesser of two counts leaves out the filling of caches, and most of what chance brings.
      Map<Method, Long> first = callsOf(write, suite.writeStock(write, "stock"));
      Map<Method, Long> calls = callsOf(write, suite.writeStock(write, "again"));
      calls.replaceAll((method, second) -> Math.min(second, first.getOrDefault(method, 0L)));
      stock.put(write, calls);
    }
    // No setting switches these off, and they replace methods of their targets alone.
    Map<Patch, String> refusals =
        suite.startAgent("disable=fills+arrow", Optional.empty(), instrumentation).refusals();
    if (!refusals.isEmpty()) {
      throw new AssertionError("refused: " + refusals);
    }
    Set<String> lines = new TreeSet<>();
    for (Map.Entry<CertifyCase, Map<Method, Long>> entry : stock.entrySet()) {
      CertifyCase write = entry.getKey();
      for (Set<Patch> patches : combinations(write)) {
        Map<Method, Long> patched = callsOf(write, suite.writePatched(write, patches, false));
        entry
            .getValue()
            .forEach(
                (method, calls) -> {
                  if (Displaced.isDisplaced(calls, patched.getOrDefault(method, 0L))) {
                    String name = Targets.nameOf(method.name());
                    lines.add(
                        new Displaced(method.className(), name, patches, write.name()).line());
                  }
                });
      }
    }
    return lines;
  }

  private static Map<Method, Long> callsOf(CertifyCase write, WriteResult result) {
    if (result.failed()) {
      throw new AssertionError(write.name() + " threw " + result.error());
    }
    return CallCounter.take();
  }

  /**
   * Patches are refused one by one, so what any of them displace must be a target of one of those.
   * Besides the case's own runs, these are its patches alone and in pairs.
   */
  private static Set<Set<Patch>> combinations(CertifyCase write) {
    Set<Set<Patch>> combinations = new LinkedHashSet<>();
    for (CertifyCase.Run run : write.runs()) {
      combinations.add(run.allowed());
      for (Patch one : run.allowed()) {
        run.allowed().forEach(other -> combinations.add(EnumSet.of(one, other)));
      }
    }
    return combinations;
  }
}
