package io.rowview.cli;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.Catalog;
import io.rowview.matrix.Comparison;
import io.rowview.matrix.Library;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  private final Catalog catalog = WritePathLoader.catalog();

  @Override
  public Integer call() throws IOException {
    Matrix known = new Matrix(catalog.targets(), Optional.ofNullable(matrix));
    List<Comparison> builds = matrix == null ? known.bundled() : known.certified();
    if (output.wantsJson()) {
      JsonArray json = new JsonArray();
      builds.forEach(build -> json.add(toJson(build, known.outdated(build))));
      output.json(json);
      return Main.OK;
    }
    List<String> heads = new ArrayList<>(catalog.libraries().stream().map(Library::title).toList());
    heads.add(1, "Scala");
    heads.addAll(List.of("compared on Java", "patches", "generations"));
    output.line(row(heads));
    output.line("|---".repeat(heads.size()) + "|");
    builds.forEach(build -> output.line(row(cells(build))));
    known
        .adviceToCertifyAgain()
        .ifPresent(
            why -> {
              output.line("");
              output.line("WARNING: " + why);
            });
    return Main.OK;
  }

  private List<String> cells(Comparison build) {
    List<String> cells =
        new ArrayList<>(catalog.libraries().stream().map(build.versions()::of).toList());
    cells.add(1, build.versions().scala());
    cells.add(build.javas().stream().map(String::valueOf).collect(joining(", ")));
    cells.add(
        build.passed().equals(build.patchesWithWork(catalog.libraries()))
            ? "all"
            : Patch.join(build.passed()));
    cells.add(
        catalog.libraries().stream()
            .map(library -> generation(build, library))
            .collect(joining(", ")));
    return cells;
  }

  private JsonObject toJson(Comparison build, Set<Patch> outdated) {
    JsonObject json = new JsonObject();
    JsonObject generations = new JsonObject();
    for (Library library : catalog.libraries()) {
      json.addProperty(library.id(), build.versions().of(library));
      generations.addProperty(library.id(), generation(build, library));
    }
    json.addProperty("scala", build.versions().scala());
    json.add("generations", generations);
    JsonArray javas = new JsonArray();
    build.javas().forEach(javas::add);
    json.add("java", javas);
    json.add("patches", ids(build.passed()));
    json.add("certifyAgain", ids(outdated));
    return json;
  }

  private static String generation(Comparison build, Library library) {
    return build.generation(library).orElse(Library.ABSENT);
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  private static JsonArray ids(Set<Patch> patches) {
    JsonArray ids = new JsonArray();
    patches.forEach(patch -> ids.add(patch.id()));
    return ids;
  }
}
