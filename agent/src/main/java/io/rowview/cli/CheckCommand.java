package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.Plan;
import io.rowview.gate.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Says which patches a Spark installation gets, without running it.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:every patch applies",
      "1:some are refused",
      "2:bad usage, or no Spark there"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin private SparkFinder finder = new SparkFinder();
  @Mixin private Output output = new Output();

  @Option(names = "--matrix", paramLabel = "FILE", description = "A file that certify wrote.")
  private @Nullable Path matrix;

  @Override
  public Integer call() throws IOException {
    try (SparkInstall spark = finder.find()) {
      Optional<Path> certified = Optional.ofNullable(matrix);
      Plan plan = Plan.of(spark.files(), Settings.DEFAULT.withMatrix(certified));
      Verdicts verdicts =
          new Verdicts(spark.label(), plan.versions(), plan.installation().refusals());
      Recipe recipe = new Recipe(Recipe.ownJar(), certified);
      Optional<String> certify =
          verdicts.refusals().isEmpty()
              ? Optional.empty()
              : Optional.of(
                  "java -jar "
                      + Recipe.quoted(recipe.jar().toString())
                      + " certify "
                      + Recipe.quoted(spark.location()));
      if (output.wantsJson()) {
        JsonObject json = verdicts.toJson();
        json.add("paste", recipe.toJson());
        json.addProperty("certify", certify.orElse(null));
        output.json(json);
      } else {
        print(verdicts, recipe, certify);
      }
      return verdicts.exitCode();
    }
  }

  private void print(Verdicts verdicts, Recipe recipe, Optional<String> certify) {
    verdicts.print(output);
    if (certify.isPresent()) {
      output.line("Where a patch is refused, Spark's own code runs. To test this build instead:");
      output.line("  " + certify.get());
    }
    if (verdicts.anyOn()) {
      recipe.print(output);
    }
  }
}
