package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.agent.PatchPlan;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Library;
import io.rowview.matrix.Part;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import io.rowview.runtime.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which patches an installation gets, as {@code check} and {@code certify} print it. */
record Verdicts(
    String location,
    Versions versions,
    List<Selection> libraries,
    Set<Patch> judged,
    Map<Patch, String> refusals,
    Map<Feature, String> lostFeatures) {
  /** What the agent would decide, with the matrix that this plan has. */
  static Verdicts ofPlan(Catalog catalog, SparkInstall spark, PatchPlan ofSpark)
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
    Map<Feature, String> lost = new EnumMap<>(Feature.class);
    lost.putAll(ofSpark.installation().lostFeatures());
    lost.keySet().removeIf(feature -> hasNoWork(feature, libraries));
    return new Verdicts(
        spark.label(),
        Versions.of(spark.files(), catalog.libraries()),
        libraries,
        EnumSet.allOf(Patch.class),
        refusals,
        lost);
  }

  int exitCode() {
    return incomplete().isEmpty() ? Main.OK : Main.REFUSED;
  }

  /** The patches that are refused, or whose comparisons would bring a feature back. */
  Set<Patch> incomplete() {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    patches.addAll(refusals.keySet());
    for (Selection selection : libraries) {
      for (Part part : selection.refusals().keySet()) {
        if (part instanceof Feature feature && !hasNoWork(feature, libraries)) {
          patches.addAll(feature.comparedWith());
        }
      }
    }
    return patches;
  }

  /** By the library's id. The agent keeps to these, whatever their versions suggest. */
  Map<String, String> generationsOfKnownLibraries() {
    Map<String, String> generations = new TreeMap<>();
    for (Selection selection : libraries) {
      selection
          .generation()
          .filter(unused -> selection.refusals().isEmpty())
          .ifPresent(name -> generations.put(selection.library().id(), name));
    }
    return generations;
  }

  /** One line for each library, such as {@code Spark 4.1.2: supported}. */
  void printSupport(Output output) {
    for (Selection selection : libraries) {
      Library library = selection.library();
      boolean costs =
          selection.refusals().keySet().stream()
              .anyMatch(part -> refusals.containsKey(part) || lostFeatures.containsKey(part));
      output.line(
          selection.absent()
              ? library + ": not installed"
              : library
                  + " "
                  + versions.of(library)
                  + (costs ? ": has code that rowview does not know; certify it" : ": supported"));
    }
    output.line("");
  }

  Set<Patch> on() {
    Set<Patch> on = EnumSet.copyOf(judged);
    on.removeIf(patch -> refusals.containsKey(patch) || isAbsent(patch, libraries));
    return on;
  }

  String heading() {
    return versions.describe(libraries.stream().map(Selection::library).toList())
        + ", in "
        + location;
  }

  void printPatches(Output output) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("patch", "state", incomplete().isEmpty() ? "" : "why"));
    for (Patch patch : judged) {
      rows.add(List.of(patch.id(), state(patch), refusals.getOrDefault(patch, "")));
      lostFeatures.forEach(
          (feature, why) -> {
            if (feature.patch() == patch) {
              rows.add(List.of("", "without " + feature.id(), why));
            }
          });
    }
    output.table(rows);
    output.line("");
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("rowview", Log.VERSION);
    json.addProperty("location", location);
    json.addProperty("scala", versions.scala());
    JsonObject generations = new JsonObject();
    for (Selection selection : libraries) {
      json.addProperty(selection.library().id(), versions.of(selection.library()));
      generations.addProperty(selection.library().id(), selection.label());
    }
    json.add("generations", generations);
    JsonObject patches = new JsonObject();
    for (Patch patch : judged) {
      JsonObject verdict = new JsonObject();
      verdict.addProperty("state", state(patch));
      verdict.addProperty("why", refusals.get(patch));
      patches.add(patch.id(), verdict);
    }
    json.add("patches", patches);
    JsonObject without = new JsonObject();
    lostFeatures.forEach((feature, why) -> without.addProperty(feature.id(), why));
    json.add("without", without);
    return json;
  }

  private static boolean hasNoWork(Feature feature, List<Selection> libraries) {
    return feature.comparedWith().stream().anyMatch(patch -> isAbsent(patch, libraries));
  }

  private static boolean isAbsent(Patch patch, List<Selection> libraries) {
    return libraries.stream()
        .anyMatch(
            selection -> selection.absent() && selection.library().ownPatches().contains(patch));
  }

  private String state(Patch patch) {
    return isAbsent(patch, libraries)
        ? Library.ABSENT
        : refusals.containsKey(patch) ? "refused" : "on";
  }
}
