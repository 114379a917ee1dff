package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.OwnJar;
import io.rowview.agent.PatchPlan;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.certify.CertificationJvm;
import io.rowview.certify.Generations;
import io.rowview.certify.Trial;
import io.rowview.matrix.Library;
import io.rowview.matrix.MatrixFile;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "certify",
    description =
        "Compares rowview's files with stock's on a Spark installation, and records the"
            + " fingerprints of the patches that pass, for the agent.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:every patch passed; with --if-needed, also if those that failed stay off",
      "1:some failed",
      "2:bad usage, or Spark does not run"
    })
final class CertifyCommand implements Callable<Integer> {
  @Mixin private SparkFinder finder = new SparkFinder();
  @Mixin private Output output = new Output();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The file to write or add to; by default " + OwnJar.MATRIX + ".")
  private @Nullable Path named;

  @Option(
      names = "--if-needed",
      description =
          "Tries only what rowview does not know yet, and keeps the result beside the jar, where the agent finds it.")
  private boolean ifNeeded;

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      description = "An option for Spark's JVM, as in -J-Xmx4g.")
  private List<String> javaOptions = new ArrayList<>();

  @Option(
      names = "--generation",
      paramLabel = "LIBRARY=NAME",
      description =
          "The generation of advice to try, as in spark=v4_0; by default that of the library's version.")
  private Map<String, String> chosenGenerations = new TreeMap<>();

  @Option(
      names = "--only",
      paramLabel = "PATCH",
      split = "[+,]",
      splitSynopsisLabel = "+",
      description = "Tries only these patches, and keeps what the file has of the others.")
  private List<String> only = new ArrayList<>();

  private final Catalog catalog = WritePathLoader.catalog();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Set<Patch> patches = patchesToTry();
    try (SparkInstall spark = finder.find()) {
      Map<String, String> chosen = new LinkedHashMap<>();
      Optional<Verdicts> known = ifNeeded ? Optional.of(known(spark)) : Optional.empty();
      known.ifPresent(before -> chosen.putAll(before.generationsOfKnownLibraries()));
      chosen.putAll(chosenGenerations);
      Map<Library, String> generations =
          Generations.toTry(catalog.libraries(), spark.files(), chosen);
      Set<Patch> unknown = EnumSet.copyOf(patches);
      if (known.isPresent()) {
        patches.retainAll(needed(known.get(), generations));
        unknown.retainAll(known.get().refusals().keySet());
        if (patches.isEmpty()) {
          printNothingNeeded(known.get());
          return Main.OK;
        }
      }
      Verdicts verdicts =
          compare(spark, generations, new Trial(patches, unknown, Optional.empty()));
      print(verdicts);
      Set<Patch> accepted = failedButOn(spark, generations, verdicts);
      if (!accepted.isEmpty()) {
        output.progress(
            "WARNING: the fingerprints of patches that failed here are those of a known build, so the"
                + " agent would apply them. Give it disable="
                + Patch.join(accepted));
      }
      return ifNeeded && accepted.isEmpty() ? Main.OK : verdicts.exitCode();
    }
  }

  /** A build may differ from a known one only in code that no fingerprint covers. */
  private Set<Patch> failedButOn(
      SparkInstall spark, Map<Library, String> generations, Verdicts verdicts)
      throws IOException, InterruptedException {
    Set<Patch> failed = new TreeSet<>(verdicts.refusals().keySet());
    if (failed.isEmpty()) {
      return failed;
    }
    failed.retainAll(known(spark).on());
    if (ifNeeded && !failed.isEmpty()) {
      output.progress(
          "Comparing again with "
              + Patch.join(failed)
              + ", whose own code is known, and without the features that stay off");
      Trial asInJobs = new Trial(Set.copyOf(failed), Set.of(), Optional.of(matrix()));
      failed.retainAll(failuresOf(spark, generations, asInJobs).keySet());
    }
    return failed;
  }

  private Path matrix() {
    return named != null ? named : ifNeeded ? OwnJar.matrix() : Path.of(OwnJar.MATRIX);
  }

  private Verdicts known(SparkInstall spark) throws IOException {
    Settings settings = Settings.DEFAULT.withMatrix(Optional.of(matrix()).filter(Files::exists));
    return Verdicts.ofPlan(catalog, spark, PatchPlan.ofSpark(catalog, spark.files(), settings));
  }

  /** A library runs with one generation, so what is known of another does not help. */
  private static Set<Patch> needed(Verdicts known, Map<Library, String> generations) {
    boolean changesGeneration =
        known.libraries().stream()
            .filter(selection -> !selection.refusals().isEmpty())
            .anyMatch(
                selection ->
                    selection
                        .generation()
                        .filter(found -> !found.equals(generations.get(selection.library())))
                        .isPresent());
    return changesGeneration && !known.incomplete().isEmpty()
        ? EnumSet.allOf(Patch.class)
        : known.incomplete();
  }

  private Map<Patch, String> failuresOf(
      SparkInstall spark, Map<Library, String> generations, Trial trial)
      throws IOException, InterruptedException {
    return new CertificationJvm(OwnJar.path(), spark.classPath(), javaOptions, generations, trial)
        .run(output::progress);
  }

  private Verdicts compare(SparkInstall spark, Map<Library, String> generations, Trial trial)
      throws IOException, InterruptedException {
    Set<Patch> patches = trial.patches();
    MatrixFile file = new MatrixFile(matrix());
    file.requireAppendable();
    Versions versions = Versions.of(spark.files(), catalog.libraries());
    int java = Runtime.version().feature();
    output.progress(
        "Comparing writes on " + versions.describe(catalog.libraries()) + ", Java " + java);
    Map<Patch, String> failures = failuresOf(spark, generations, trial);
    List<Selection> tried = new ArrayList<>();
    for (Library library : catalog.libraries()) {
      Optional<String> generation = Optional.ofNullable(generations.get(library));
      tried.add(new Selection(library, generation.isEmpty(), generation, Map.of()));
    }
    Verdicts verdicts = new Verdicts(spark.label(), versions, tried, patches, failures, Map.of());
    if (!verdicts.on().isEmpty()) {
      file.record(spark.files(), generations, catalog.targets(), patches, verdicts.on(), java);
    }
    return verdicts;
  }

  private Set<Patch> patchesToTry() throws IOException {
    try {
      return only.isEmpty()
          ? EnumSet.allOf(Patch.class)
          : EnumSet.copyOf(only.stream().map(id -> Patch.named(id.strip())).toList());
    } catch (IllegalArgumentException unknown) {
      throw new IOException("--only names an " + unknown.getMessage(), unknown);
    }
  }

  private void printNothingNeeded(Verdicts known) throws IOException {
    if (output.wantsJson()) {
      output.json(known.toJson());
    } else {
      output.line(known.heading() + ": nothing needs to be certified.");
    }
  }

  private void print(Verdicts verdicts) throws IOException {
    Path matrix = matrix();
    Recipe recipe =
        new Recipe(
            OwnJar.path(), Optional.of(matrix).filter(file -> !file.equals(OwnJar.matrix())));
    if (output.wantsJson()) {
      JsonObject json = verdicts.toJson();
      if (!verdicts.on().isEmpty()) {
        json.addProperty("matrix", matrix.toAbsolutePath().toString());
        json.add("paste", recipe.toJson());
      }
      output.json(json);
      return;
    }
    output.line(verdicts.heading());
    output.line("");
    verdicts.printPatches(output);
    if (!verdicts.on().isEmpty()) {
      output.line("Recorded " + Patch.join(verdicts.on()) + " in " + matrix + ".");
      recipe.print(output);
    } else {
      output.line("No patch passed, and nothing was recorded.");
    }
  }
}
