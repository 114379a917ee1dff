package io.rowview.certify;

import io.rowview.agent.Agent;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.CertifyCase;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import io.rowview.matrix.MatrixFile;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every package's cases, and a Spark in this JVM that has their inputs. */
final class Suite {
  private static final Path MATRIX = Path.of("matrix.txt");

  private final Catalog catalog;
  private final List<AdvicePackage> packages;
  private final Map<Library, String> generations;
  private final Set<Patch> absent = EnumSet.noneOf(Patch.class);
  private final LocalSpark spark;

  /** Takes the generation to try for each library that is installed, and the patches to try. */
  Suite(Catalog catalog, Map<Library, String> generations, Set<Patch> tried) {
    this.packages =
        catalog.packages().stream()
            .filter(
                advice ->
                    advice.certifyCases().stream()
                        .flatMap(write -> write.runs().stream())
                        .anyMatch(run -> run.tries(tried)))
            .toList();
    this.catalog = catalog;
    this.generations = generations;
    for (Library library : catalog.libraries()) {
      if (!generations.containsKey(library)) {
        absent.addAll(library.ownPatches());
      }
    }
    Map<String, String> session = new HashMap<>();
    for (AdvicePackage advice : packages) {
      if (generations.containsKey(advice.library())) {
        session.putAll(advice.certifySession());
      }
    }
    spark = new LocalSpark(session);
    catalog.packages().forEach(advice -> advice.certifyInputs().forEach(spark::addInput));
  }

  /** The patches whose library is not installed. */
  Set<Patch> absent() {
    return absent;
  }

  /** Those that this installation can run. A case may read what stock wrote for an earlier one. */
  List<CertifyCase> cases() {
    return packages.stream()
        .flatMap(advice -> advice.certifyCases().stream())
        .filter(
            write ->
                write.runs().stream().allMatch(run -> Collections.disjoint(run.allowed(), absent)))
        .filter(write -> !write.isOptional() || spark.understands(write))
        .toList();
  }

  /** The agent must not have started. The files go into a folder of the given name. */
  WriteResult writeStock(CertifyCase write, String folder) throws IOException {
    return spark.write(write, folder, Map.of());
  }

  WriteResult writePatched(CertifyCase write, Set<Patch> allowed, boolean verified)
      throws IOException {
    Set<Patch> others = EnumSet.allOf(Patch.class);
    others.removeAll(allowed);
    return spark.write(
        write,
        Patch.join(allowed) + (verified ? "-verified" : ""),
        Map.of(
            "spark.rowview.disable",
            Patch.join(others),
            "spark.rowview.writers",
            "3",
            "spark.rowview.verify",
            verified ? "1" : "0"));
  }

  /** Without a user's matrix, the agent gets one that admits every patch on this build. */
  Installation startAgent(String arguments, Optional<Path> matrix, Instrumentation instrumentation)
      throws IOException {
    ClassLoader loader = Suite.class.getClassLoader();
    if (matrix.isEmpty()) {
      new MatrixFile(MATRIX)
          .record(
              ClassFiles.of(loader), generations, catalog.targets(), EnumSet.allOf(Patch.class), 0);
    } else if (Files.exists(matrix.get())) {
      Files.copy(matrix.get(), MATRIX);
    } else {
      Files.createFile(MATRIX);
    }
    Agent.start("matrix=" + MATRIX + "," + arguments, instrumentation);
    return Agent.installationOf(loader).orElseThrow();
  }
}
