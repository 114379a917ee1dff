package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.OwnJar;
import io.rowview.agent.PatchPlan;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.runtime.Settings;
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
      "0:every patch applies in full",
      "1:a patch, or a feature of one, is refused",
      "2:bad usage, or no Spark there"
    })
final class CheckCommand implements Callable<Integer> {
  /** No verdict depends on the Java that runs this command. */
  private static final String ASSUMPTION =
      "the executors run Java 11 or later; on Java 8, Spark runs stock";

  @Mixin private SparkFinder finder = new SparkFinder();
  @Mixin private Output output = new Output();

  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description =
          "A file that certify wrote; by default the one beside the jar, if there is one.")
  private @Nullable Path matrix;

  @Override
  public Integer call() throws IOException {
    try (SparkInstall spark = finder.find()) {
      Optional<Path> certified = Optional.ofNullable(matrix);
      Catalog catalog = WritePathLoader.catalog();
      PatchPlan plan =
          PatchPlan.ofSpark(
              catalog,
              spark.files(),
              Settings.DEFAULT.withMatrix(certified.or(OwnJar::storedMatrix)));
      Verdicts verdicts = Verdicts.ofPlan(catalog, spark, plan);
      Recipe recipe = new Recipe(OwnJar.path(), certified);
      String command =
          String.format(
              "java -jar %s certify --if-needed%s %s%s",
              Recipe.quoted(recipe.jar().toString()),
              certified.map(file -> " -o " + Recipe.quoted(file.toString())).orElse(""),
              Recipe.quoted(spark.location()),
              finder.jobOptions());
      Optional<String> certify =
          verdicts.incomplete().isEmpty() ? Optional.empty() : Optional.of(command);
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

  private void print(Verdicts verdicts, Recipe recipe, Optional<String> certify) {
    output.line("In " + verdicts.location() + ", with Scala " + verdicts.versions().scala() + ":");
    verdicts.printSupport(output);
    verdicts.printPatches(output);
    output.line("This assumes that " + ASSUMPTION + ".");
    if (certify.isPresent()) {
      output.line(
          "Spark's own code runs in place of what is refused. To test it on this build, and switch on what passes:");
      output.line("  " + certify.get());
    }
    if (!verdicts.on().isEmpty()) {
      recipe.print(output);
    }
  }
}
