package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.PatchPlan;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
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
  /** No verdict depends on the Java that runs this command. */
  private static final String ASSUMPTION =
      "the executors run Java 11 or later; on Java 8, Spark runs stock";

  @Mixin private SparkFinder finder = new SparkFinder();
  @Mixin private Output output = new Output();

  @Option(names = "--matrix", paramLabel = "FILE", description = "A file that certify wrote.")
  private @Nullable Path matrix;

  @Override
  public Integer call() throws IOException {
    try (SparkInstall spark = finder.find()) {
      Optional<Path> certified = Optional.ofNullable(matrix);
      Catalog catalog = WritePathLoader.catalog();
      PatchPlan plan =
          PatchPlan.ofSpark(catalog, spark.files(), Settings.DEFAULT.withMatrix(certified));
      Verdicts verdicts = verdicts(catalog, spark, plan);
      Recipe recipe = new Recipe(Recipe.ownJar(), certified);
      String command =
          String.format(
              "java -jar %s certify %s%s",
              Recipe.quoted(recipe.jar().toString()),
              Recipe.quoted(spark.location()),
              finder.jobOptions());
      Optional<String> certify =
          verdicts.refusals().isEmpty() ? Optional.empty() : Optional.of(command);
      if (output.wantsJson()) {
        JsonObject json = verdicts.toJson();
        json.add("paste", recipe.toJson());
        json.addProperty("certify", certify.orElse(null));
        json.addProperty("outdated", plan.adviceToCertifyAgain().orElse(null));
        json.addProperty("assumes", ASSUMPTION);
        output.json(json);
      } else {
        plan.adviceToCertifyAgain().ifPresent(why -> output.line("WARNING: " + why));
        print(verdicts, recipe, certify);
      }
      return verdicts.exitCode();
    }
  }

  private static Verdicts verdicts(Catalog catalog, SparkInstall spark, PatchPlan ofSpark)
      throws IOException {
    List<PatchPlan> plans = new ArrayList<>(List.of(ofSpark));
    for (HookedLibrary later : catalog.later()) {
      plans.add(ofSpark.beneath(later, spark.files()));
    }
    List<Selection> libraries = new ArrayList<>();
    Map<Patch, String> refusals = new EnumMap<>(Patch.class);
    for (PatchPlan plan : plans) {
      libraries.addAll(plan.selections());
      for (Patch patch : plan.patches()) {
        plan.installation().refusal(patch).ifPresent(why -> refusals.put(patch, why));
      }
    }
    return new Verdicts(
        spark.label(),
        Versions.of(spark.files(), catalog.libraries()),
        libraries,
        EnumSet.allOf(Patch.class),
        refusals);
  }

  private void print(Verdicts verdicts, Recipe recipe, Optional<String> certify) {
    verdicts.print(output);
    output.line("This assumes that " + ASSUMPTION + ".");
    if (certify.isPresent()) {
      output.line("Where a patch is refused, Spark's own code runs. To test this build instead:");
      output.line("  " + certify.get());
    }
    if (!verdicts.on().isEmpty()) {
      recipe.print(output);
    }
  }
}
