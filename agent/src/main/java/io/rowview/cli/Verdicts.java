package io.rowview.cli;

import com.google.gson.JsonObject;
import io.rowview.gate.Log;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Which patches an installation gets, as {@code check} and {@code certify} print it. */
record Verdicts(String location, Versions versions, Map<Patch, String> refusals) {
  int exitCode() {
    return refusals.isEmpty() ? Main.OK : Main.REFUSED;
  }

  boolean anyOn() {
    return refusals.size() < Patch.values().length;
  }

  void print(Output output) {
    output.line(versions + ", in " + location);
    output.line("");
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("patch", "state", refusals.isEmpty() ? "" : "why"));
    for (Patch patch : Patch.values()) {
      rows.add(List.of(patch.id(), state(patch), refusals.getOrDefault(patch, "")));
    }
    output.table(rows);
    output.line("");
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("rowview", Log.VERSION);
    json.addProperty("location", location);
    json.addProperty("spark", versions.spark());
    json.addProperty("scala", versions.scala());
    json.addProperty("parquet", versions.parquet());
    json.addProperty("orc", versions.orc());
    JsonObject patches = new JsonObject();
    for (Patch patch : Patch.values()) {
      JsonObject verdict = new JsonObject();
      verdict.addProperty("state", state(patch));
      verdict.addProperty("why", refusals.get(patch));
      patches.add(patch.id(), verdict);
    }
    json.add("patches", patches);
    return json;
  }

  private String state(Patch patch) {
    return refusals.containsKey(patch) ? "refused" : "on";
  }
}
