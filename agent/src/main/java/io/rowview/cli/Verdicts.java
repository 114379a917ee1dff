package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import io.rowview.runtime.Log;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which patches an installation gets, as {@code check} and {@code certify} print it. */
record Verdicts(
    String location,
    Versions versions,
    List<Selection> libraries,
    Set<Patch> judged,
    Map<Patch, String> refusals) {
  int exitCode() {
    return refusals.isEmpty() ? Main.OK : Main.REFUSED;
  }

  Set<Patch> on() {
    Set<Patch> on = EnumSet.copyOf(judged);
    on.removeIf(patch -> refusals.containsKey(patch) || isAbsent(patch));
    return on;
  }

  void print(Output output) {
    output.line(
        versions.describe(libraries.stream().map(Selection::library).toList())
            + ", in "
            + location);
    output.line("");
    List<List<String>> generations = new ArrayList<>(List.of(List.of("library", "generation")));
    libraries.forEach(
        selection -> generations.add(List.of(selection.library().title(), selection.label())));
    output.table(generations);
    output.line("");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("patch", "state", refusals.isEmpty() ? "" : "why"));
    for (Patch patch : judged) {
      rows.add(List.of(patch.id(), state(patch), refusals.getOrDefault(patch, "")));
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
    return json;
  }

  private boolean isAbsent(Patch patch) {
    return libraries.stream()
        .anyMatch(
            selection -> selection.absent() && selection.library().ownPatches().contains(patch));
  }

  private String state(Patch patch) {
    return isAbsent(patch) ? Library.ABSENT : refusals.containsKey(patch) ? "refused" : "on";
  }
}
