package io.rowview.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import io.rowview.report.TaskReport.Attempt;
import io.rowview.report.TaskReport.Effect;
import io.rowview.report.TaskReport.Job;
import io.rowview.report.TaskReport.Output;
import io.rowview.report.TaskReport.Trial;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@link TaskReport} as one line of JSON. */
final class ReportJson {
  private ReportJson() {}

  static String of(TaskReport task) {
    Attempt attempt = task.attempt();
    Output output = task.output();
    Effect effect = task.effect();
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      json.name("format")
          .value(TaskReport.FORMAT)
          .name("version")
          .value(task.version())
          .name("time")
          .value(task.time());
      json.name("application").value(attempt.application());
      json.name("executor").value(attempt.executor());
      json.name("stage").value(attempt.stage()).name("stageAttempt").value(attempt.stageAttempt());
      json.name("partition").value(attempt.partition()).name("task").value(attempt.task());
      json.name("attempt").value(attempt.number()).name("status").value(task.status());
      if (!task.isWrite()) {
        json.name("kind").value(task.kind());
      }
      if (!task.error().isEmpty()) {
        json.name("error").value(task.error());
      }
      if (task.mismatch()) {
        json.name("mismatch").value(true);
      }
      json.name("path").value(output.path()).name("jobUuid").value(output.jobUuid());
      if (!output.table().isEmpty()) {
        json.name("table").value(output.table());
      }
      json.name("fileFormat").value(output.fileFormat());
      json.name("patches").beginArray();
      for (String patch : task.patches()) {
        json.value(patch);
      }
      json.endArray().name("declined").beginObject();
      for (Map.Entry<String, String> reason : task.declined().entrySet()) {
        json.name(reason.getKey()).value(reason.getValue());
      }
      json.endObject().name("source").value(task.batches() ? "batches" : "rows");
      json.name("verify").value(task.verify()).name("rows").value(output.rows());
      json.name("files").value(output.files()).name("bytes").value(output.bytes());
      json.name("stockEncoderRows").value(effect.stockEncoderRows());
      writeCounts(json.name("fallbacks"), effect.fallbacks());
      writeCounts(json.name("valueFallbacks"), effect.valueFallbacks());
      json.name("cpuMillis").value(effect.cpuMillis());
      json.name("estimatedSavingMillis").value(effect.estimatedSavingMillis());
      writeCounts(json.name("millis"), task.millis());
      writeJob(json, task.job());
      if (task.trial().isPresent()) {
        Trial trial = task.trial().get();
        json.name("trial").beginObject().name("control").value(trial.control());
        json.name("warmMillis").value(trial.warmMillis()).name("work").value(trial.work());
        json.name("stream").value(trial.stream()).endObject();
      }
      json.endObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void writeJob(JsonWriter json, Job job) throws IOException {
    json.name("applicationName").value(job.applicationName());
    if (job.query() >= 0) {
      json.name("query").value(job.query());
    }
    if (job.rootQuery() >= 0) {
      json.name("rootQuery").value(job.rootQuery());
    }
    if (job.fails()) {
      json.name("failsJob").value(true);
    }
  }

  private static void writeCounts(JsonWriter json, Map<String, Long> counts) throws IOException {
    json.beginObject();
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      json.name(count.getKey()).value(count.getValue());
    }
    json.endObject();
  }

  static Optional<TaskReport> parse(String line) {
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
    if (count(json, "format") > TaskReport.FORMAT || !json.has("rows")) {
      throw new JsonParseException("not a report in format " + TaskReport.FORMAT);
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
        json.has("status") ? text(json, "status") : TaskReport.SUCCEEDED,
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
        isTrue(json, "verify"),
        isTrue(json, "mismatch"),
        counts(json, "millis"),
        effectOf(json, patches),
        new Job(
            text(json, "applicationName"),
            id(json, "query"),
            id(json, "rootQuery"),
            isTrue(json, "failsJob")),
        Optional.ofNullable(json.get("trial"))
            .map(JsonElement::getAsJsonObject)
            .map(
                trial ->
                    new Trial(
                        isTrue(trial, "control"),
                        count(trial, "warmMillis"),
                        count(trial, "work"),
                        text(trial, "stream"))));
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

  private static long id(JsonObject json, String key) {
    return json.has(key) ? count(json, key) : -1;
  }

  private static boolean isTrue(JsonObject json, String key) {
    return text(json, key).equals("true");
  }
}
