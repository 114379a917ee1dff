package io.rowview.cli;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rowview.matrix.Build;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Versions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "builds", description = "Lists the builds in the matrix, as a Markdown table.")
final class BuildsCommand implements Callable<Integer> {
  @Mixin private Output output = new Output();

  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description = "List a file that certify wrote, and not the bundled matrix.")
  private @Nullable Path matrix;

  @Override
  public Integer call() throws IOException {
    List<Build> builds =
        matrix == null ? new Matrix(Optional.empty()).builds() : Matrix.buildsIn(matrix);
    if (output.wantsJson()) {
      JsonArray json = new JsonArray();
      builds.forEach(build -> json.add(toJson(build)));
      output.json(json);
    } else {
      output.line("| Spark | Scala | parquet-java | ORC | compared on Java | patches |");
      output.line("|---|---|---|---|---|---|");
      builds.forEach(build -> output.line(row(build)));
    }
    return Main.OK;
  }

  private static String row(Build build) {
    Versions versions = build.versions();
    boolean all = build.digests().size() == Patch.values().length;
    List<String> cells =
        List.of(
            versions.spark(),
            versions.scala(),
            versions.parquet(),
            versions.orc(),
            build.javas().stream().map(String::valueOf).collect(joining(", ")),
            all ? "all" : Patch.join(build.digests().keySet()));
    return "| " + String.join(" | ", cells) + " |";
  }

  private static JsonObject toJson(Build build) {
    JsonObject json = new JsonObject();
    json.addProperty("spark", build.versions().spark());
    json.addProperty("scala", build.versions().scala());
    json.addProperty("parquet", build.versions().parquet());
    json.addProperty("orc", build.versions().orc());
    JsonArray javas = new JsonArray();
    build.javas().forEach(javas::add);
    json.add("java", javas);
    JsonArray patches = new JsonArray();
    build.digests().keySet().forEach(patch -> patches.add(patch.id()));
    json.add("patches", patches);
    return json;
  }
}
