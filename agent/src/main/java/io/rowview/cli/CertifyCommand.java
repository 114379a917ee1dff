package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.certify.TrialJvm;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  @Override
  public Integer call() throws IOException, InterruptedException {
    Matrix.requireAppendable(matrix);
    try (SparkInstall spark = finder.find()) {
      Versions versions = Versions.of(spark.files());
      int java = Runtime.version().feature();
      output.progress("Comparing writes on " + versions + ", Java " + java);
      Map<Patch, String> failures =
          new TrialJvm(Recipe.ownJar(), spark.classPath(), javaOptions).run(output::progress);
      Set<Patch> passed = EnumSet.allOf(Patch.class);
      passed.removeAll(failures.keySet());
      if (!passed.isEmpty()) {
        Matrix.record(matrix, spark.files(), passed, java);
      }
      Verdicts verdicts = new Verdicts(spark.label(), versions, failures);
      print(verdicts, passed);
      warnOfAccepted(spark, failures.keySet(), passed);
      return verdicts.exitCode();
    }
  }

  private void print(Verdicts verdicts, Set<Patch> passed) {
    Recipe recipe = new Recipe(Recipe.ownJar(), Optional.of(matrix));
    if (output.wantsJson()) {
      JsonObject json = verdicts.toJson();
      if (verdicts.anyOn()) {
        json.addProperty("matrix", matrix.toAbsolutePath().toString());
        json.add("paste", recipe.toJson());
      }
      output.json(json);
      return;
    }
    verdicts.print(output);
    if (verdicts.anyOn()) {
      output.line("Recorded " + Patch.join(passed) + " in " + matrix + ".");
      recipe.print(output);
    } else {
      output.line("No patch passed, and nothing was recorded.");
    }
  }

  /** A build may differ from a known one only in code that no fingerprint covers. */
  private void warnOfAccepted(SparkInstall spark, Set<Patch> failed, Set<Patch> passed)
      throws IOException {
    Set<Patch> accepted = EnumSet.noneOf(Patch.class);
    accepted.addAll(failed);
    Matrix known = new Matrix(passed.isEmpty() ? Optional.empty() : Optional.of(matrix));
    accepted.removeAll(known.refusals(spark.files(), failed).keySet());
    if (!accepted.isEmpty()) {
      output.progress(
          "WARNING: the fingerprints of patches that failed here are those of a known build, so the"
              + " agent would apply them. Give it disable="
              + Patch.join(accepted));
    }
  }
}
