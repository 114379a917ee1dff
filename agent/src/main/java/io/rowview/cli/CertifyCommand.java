package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.certify.CertificationJvm;
import io.rowview.certify.Generations;
import io.rowview.matrix.Library;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.MatrixFile;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "certify",
    description =
        "Compares rowview's files with stock's on a Spark installation, and records the"
            + " fingerprints of the patches that pass, for the agent's matrix=FILE.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:every patch passed", "1:some failed", "2:bad usage, or Spark does not run"})
final class CertifyCommand implements Callable<Integer> {
  @Mixin private SparkFinder finder = new SparkFinder();
  @Mixin private Output output = new Output();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The file to write or add to; by default ${DEFAULT-VALUE}.")
  private Path matrix = Path.of("rowview-matrix.txt");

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
    MatrixFile file = new MatrixFile(matrix);
    file.requireAppendable();
    Set<Patch> patches = patchesToTry();
    try (SparkInstall spark = finder.find()) {
      Map<Library, String> generations =
          Generations.toTry(catalog.libraries(), spark.files(), chosenGenerations);
      Versions versions = Versions.of(spark.files(), catalog.libraries());
      int java = Runtime.version().feature();
      output.progress(
          "Comparing writes on " + versions.describe(catalog.libraries()) + ", Java " + java);
      Map<Patch, String> failures =
          new CertificationJvm(
                  Recipe.ownJar(), spark.classPath(), javaOptions, generations, patches)
              .run(output::progress);
      List<Selection> tried = new ArrayList<>();
      for (Library library : catalog.libraries()) {
        Optional<String> generation = Optional.ofNullable(generations.get(library));
        tried.add(new Selection(library, generation.isEmpty(), generation, Map.of()));
      }
      Verdicts verdicts = new Verdicts(spark.label(), versions, tried, patches, failures);
      if (!verdicts.on().isEmpty()) {
        file.record(spark.files(), generations, catalog.targets(), patches, verdicts.on(), java);
      }
      print(verdicts);
      warnOfAccepted(spark, verdicts);
      return verdicts.exitCode();
    }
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

  private void print(Verdicts verdicts) throws IOException {
    Recipe recipe = new Recipe(Recipe.ownJar(), Optional.of(matrix));
    if (output.wantsJson()) {
      JsonObject json = verdicts.toJson();
      if (!verdicts.on().isEmpty()) {
        json.addProperty("matrix", matrix.toAbsolutePath().toString());
        json.add("paste", recipe.toJson());
      }
      output.json(json);
      return;
    }
    verdicts.print(output);
    if (!verdicts.on().isEmpty()) {
      output.line("Recorded " + Patch.join(verdicts.on()) + " in " + matrix + ".");
      recipe.print(output);
    } else {
      output.line("No patch passed, and nothing was recorded.");
    }
  }

  /** A build may differ from a known one only in code that no fingerprint covers. */
  private void warnOfAccepted(SparkInstall spark, Verdicts verdicts) throws IOException {
    Set<Patch> accepted = new TreeSet<>(verdicts.refusals().keySet());
    Matrix known =
        new Matrix(
            catalog.targets(), verdicts.on().isEmpty() ? Optional.empty() : Optional.of(matrix));
    for (Library library : catalog.libraries()) {
      accepted.removeAll(known.select(library, spark.files()).refusals().keySet());
    }
    if (!accepted.isEmpty()) {
      output.progress(
          "WARNING: the fingerprints of patches that failed here are those of a known build, so the"
              + " agent would apply them. Give it disable="
              + Patch.join(accepted));
    }
  }
}
