package io.rowview.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One line of a report: what one task did.
 *
 * @param kind empty for a task that writes files
 * @param error the class of what a failed task threw; its message could hold the user's data
 * @param declined from a patch to {@code code: detail}
 */
public record TaskReport(
    String version,
    String time,
    Attempt attempt,
    String kind,
    String status,
    String error,
    Output output,
    List<String> patches,
    Map<String, String> declined,
    boolean batches,
    boolean verify,
    Map<String, Long> millis,
    Effect effect) {

  /** Grows when a key changes its meaning, and not when one is added. */
  public static final int FORMAT = 1;

  /** The kind of a task that a patch has served, and that writes no file. */
  public static final String QUERY = "query";

  public static final String SUCCEEDED = "succeeded";

  /** Which task this was. */
  public record Attempt(
      String application,
      String executor,
      long stage,
      long stageAttempt,
      long partition,
      long task,
      long number) {}

  /**
   * What the task wrote, and where.
   *
   * @param table empty unless the task knows the table's name
   */
  public record Output(
      String path,
      String table,
      String jobUuid,
      String fileFormat,
      long rows,
      long files,
      long bytes) {
    public Output(
        String path, String jobUuid, String fileFormat, long rows, long files, long bytes) {
      this(path, "", jobUuid, fileFormat, rows, files, bytes);
    }
  }

  /**
   * What rowview did for the task. Lines of release 0.1.0 give neither time.
   *
   * @param stockEncoderRows the rows that none of our encoders wrote
   * @param fallbacks from a patch to the rows that it left to Spark's code, if any
   * @param valueFallbacks the same for single values in the other rows
   * @param estimatedSavingMillis the CPU time that stock would have taken beyond {@code cpuMillis}
   */
  public record Effect(
      long stockEncoderRows,
      Map<String, Long> fallbacks,
      Map<String, Long> valueFallbacks,
      long cpuMillis,
      long estimatedSavingMillis) {}

  /** Counters, totals and the tab know of no other tasks. */
  public boolean isWrite() {
    return kind.isEmpty();
  }

  public boolean succeeded() {
    return status.equals(SUCCEEDED);
  }

  public String toJson() {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      json.name("format").value(FORMAT).name("version").value(version).name("time").value(time);
      json.name("application").value(attempt.application);
      json.name("executor").value(attempt.executor);
      json.name("stage").value(attempt.stage).name("stageAttempt").value(attempt.stageAttempt);
      json.name("partition").value(attempt.partition).name("task").value(attempt.task);
      json.name("attempt").value(attempt.number).name("status").value(status);
      if (!isWrite()) {
        json.name("kind").value(kind);
      }
      if (!error.isEmpty()) {
        json.name("error").value(error);
      }
      json.name("path").value(output.path).name("jobUuid").value(output.jobUuid);
      if (!output.table.isEmpty()) {
        json.name("table").value(output.table);
      }
      json.name("fileFormat").value(output.fileFormat);
      json.name("patches").beginArray();
      for (String patch : patches) {
        json.value(patch);
      }
      json.endArray().name("declined").beginObject();
      for (Map.Entry<String, String> reason : declined.entrySet()) {
        json.name(reason.getKey()).value(reason.getValue());
      }
      json.endObject().name("source").value(batches ? "batches" : "rows");
      json.name("verify").value(verify).name("rows").value(output.rows);
      json.name("files").value(output.files).name("bytes").value(output.bytes);
      json.name("stockEncoderRows").value(effect.stockEncoderRows);
      writeCounts(json.name("fallbacks"), effect.fallbacks);
      writeCounts(json.name("valueFallbacks"), effect.valueFallbacks);
      json.name("cpuMillis").value(effect.cpuMillis);
      json.name("estimatedSavingMillis").value(effect.estimatedSavingMillis);
      writeCounts(json.name("millis"), millis);
      json.endObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void writeCounts(JsonWriter json, Map<String, Long> counts) throws IOException {
    json.beginObject();
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      json.name(count.getKey()).value(count.getValue());
    }
    json.endObject();
  }

  /** Nothing for a line that is torn, is not a report, or is in a later format. */
  public static Optional<TaskReport> parse(String line) {
    try {
      return Optional.of(from(JsonParser.parseString(line).getAsJsonObject()));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException
        | ArithmeticException malformed) {
      return Optional.empty();
    }
  }

  private static TaskReport from(JsonObject json) {
    if (count(json, "format") > FORMAT || !json.has("rows")) {
      throw new JsonParseException("not a report in format " + FORMAT);
    }
    List<String> patches = new ArrayList<>();
    JsonArray listed = required(json, "patches").getAsJsonArray();
    listed.forEach(patch -> patches.add(patch.getAsString()));
    Map<String, String> declined = new LinkedHashMap<>();
    JsonObject reasons = required(json, "declined").getAsJsonObject();
    reasons.keySet().forEach(patch -> declined.put(patch, text(reasons, patch)));

    return new TaskReport(
        text(json, "version"),
        text(json, "time"),
        new Attempt(
            text(json, "application"),
            text(json, "executor"),
            count(json, "stage"),
            count(json, "stageAttempt"),
            count(json, "partition"),
            count(json, "task"),
            count(json, "attempt")),
        text(json, "kind"),
        json.has("status") ? text(json, "status") : SUCCEEDED,
        text(json, "error"),
        new Output(
            text(json, "path"),
            text(json, "table"),
            text(json, "jobUuid"),
            text(json, "fileFormat"),
            count(json, "rows"),
            count(json, "files"),
            count(json, "bytes")),
        patches,
        declined,
        text(json, "source").equals("batches"),
        text(json, "verify").equals("true"),
        counts(json, "millis"),
        effectOf(json, patches));
  }

  private static Effect effectOf(JsonObject json, List<String> patches) {
    boolean encoded = patches.contains(text(json, "fileFormat"));
    long stockEncoderRows =
        json.has("stockEncoderRows")
            ? count(json, "stockEncoderRows")
            : encoded ? 0 : count(json, "rows");
    return new Effect(
        stockEncoderRows,
        counts(json, "fallbacks"),
        counts(json, "valueFallbacks"),
        count(json, "cpuMillis"),
        count(json, "estimatedSavingMillis"));
  }

  private static JsonElement required(JsonObject json, String key) {
    if (!json.has(key)) {
      throw new JsonParseException("no " + key);
    }
    return json.get(key);
  }

  private static String text(JsonObject json, String key) {
    return json.has(key) ? json.get(key).getAsString() : "";
  }

  private static Map<String, Long> counts(JsonObject json, String key) {
    Map<String, Long> counts = new LinkedHashMap<>();
    JsonObject listed = json.has(key) ? json.get(key).getAsJsonObject() : new JsonObject();
    listed.keySet().forEach(name -> counts.put(name, count(listed, name)));
    return counts;
  }

  private static long count(JsonObject json, String key) {
    long count = json.has(key) ? json.get(key).getAsBigDecimal().longValueExact() : 0;
    if (count < 0) {
      throw new JsonParseException(key + " is negative");
    }
    return count;
  }
}
