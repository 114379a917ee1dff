package io.rowview.logs;

import com.google.gson.stream.JsonWriter;
import io.rowview.summary.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a command could not use of its input. */
public final class Skipped {
  private static final int MOST_NAMED = 10;

  long malformedLines;
  long oversizedLines;

  /** From a file of which nothing could be read to the cause. */
  final Map<String, String> files = new LinkedHashMap<>();

  public long lines() {
    return malformedLines + oversizedLines;
  }

  public List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    files.entrySet().stream()
        .limit(MOST_NAMED)
        .forEach(
            file -> sentences.add("Cannot read " + file.getKey() + ": " + file.getValue() + "."));
    if (files.size() > MOST_NAMED) {
      sentences.add(
          "Cannot read "
              + Words.count(files.size() - MOST_NAMED, "more file")
              + ", which --json lists.");
    }
    if (lines() > 0) {
      sentences.add(
          String.format(
              "Skipped %s and %s.",
              Words.count(malformedLines, "torn or foreign line"),
              Words.count(oversizedLines, "oversized line")));
    }
    return sentences;
  }

  /** Writes members of an object that the caller has begun. */
  public void writeMembers(JsonWriter json) throws IOException {
    json.name("malformedLines").value(malformedLines).name("oversizedLines").value(oversizedLines);
    json.name("unreadableFiles").beginObject();
    for (Map.Entry<String, String> file : files.entrySet()) {
      json.name(file.getKey()).value(file.getValue());
    }
    json.endObject();
  }
}
