package io.rowview.cli;

import static io.rowview.summary.Words.count;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rowview.logs.Logs;
import io.rowview.logs.ReportLines;
import io.rowview.summary.Groups;
import io.rowview.summary.Remedies;
import io.rowview.summary.ReportSheet;
import io.rowview.summary.Tally;
import io.rowview.summary.Tally.Decline;
import io.rowview.summary.Tally.Route;
import io.rowview.summary.Tally.Share;
import io.rowview.summary.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Sums up what rowview did: what to change, what it saved, and what ran.")
final class ReportCommand implements Callable<Integer> {
  private final Tally tally = new Tally();

  @Mixin private SheetOutput output = new SheetOutput();

  @Option(
      names = "--by",
      paramLabel = "GROUP",
      description = "application, table or day. The default is table.")
  private Groups.By by = Groups.By.TABLE;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = {
        "A file from the agent's report=FILE, the event log of a job with the plugin, or a folder"
            + " of either; - is standard input."
      })
  private List<String> files = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    output.requireOneForm();
    Groups groups = new Groups(by);
    ReportLines lines =
        new ReportLines(
            task -> {
              tally.add(task);
              groups.add(task);
            });
    Logs.read(files, lines);
    long skipped = lines.malformedLines() + lines.oversizedLines();
    if (tally.written().tasks() + tally.failed() == 0 && skipped > 0 && !lines.sawEvents()) {
      throw new IOException(
          "found no task in "
              + count(skipped, "line")
              + ". A report has one JSON object on each line, as the agent's report=FILE writes it.");
    }
    output.print(() -> ReportSheet.of(tally, groups, remarks(lines)), () -> toJson(lines, groups));
    return Main.OK;
  }

  private List<String> remarks(ReportLines lines) {
    List<String> remarks = new ArrayList<>();
    if (lines.malformedLines() + lines.oversizedLines() > 0) {
      remarks.add(Words.skipped(lines.malformedLines(), lines.oversizedLines()));
    }
    if (tally.written().tasks() == 0 && lines.sawEvents()) {
      remarks.add(
          "An event log has rowview's results only if the job had its plugin. For the logs of stock"
              + " Spark, use the command estimate.");
    }
    return remarks;
  }

  private JsonObject toJson(ReportLines lines, Groups groups) {
    JsonObject json = amounts(tally);
    json.addProperty("verifiedTasks", tally.verified());
    json.addProperty("failedTasks", tally.failed());
    json.addProperty("malformedLines", lines.malformedLines());
    json.addProperty("oversizedLines", lines.oversizedLines());
    JsonObject millis = new JsonObject();
    tally.millis().forEach(millis::addProperty);
    json.add("millis", millis);
    JsonArray paths = new JsonArray();
    for (Route route : tally.routes()) {
      JsonObject path = toJson(route.share());
      path.addProperty("patches", route.patches());
      path.addProperty("source", route.source());
      paths.add(path);
    }
    json.add("paths", paths);
    JsonArray declined = new JsonArray();
    for (Decline decline : tally.declines()) {
      JsonObject reason = toJson(decline.share());
      reason.addProperty("patch", decline.patch());
      reason.addProperty("code", decline.code());
      reason.addProperty("example", decline.example());
      reason.addProperty("change", Remedies.change(decline.code()).orElse("Nothing."));
      declined.add(reason);
    }
    json.add("declined", declined);
    JsonArray grouped = new JsonArray();
    for (Map.Entry<String, Tally> group : groups.ranked()) {
      JsonObject each = amounts(group.getValue());
      each.addProperty(by.toString(), group.getKey());
      grouped.add(each);
    }
    json.add("groups", grouped);
    return json;
  }

  private static JsonObject amounts(Tally tally) {
    JsonObject json = toJson(tally.written());
    json.addProperty("files", tally.files());
    json.addProperty("bytes", tally.bytes());
    json.addProperty("stockEncoderRows", tally.stockEncoderRows());
    json.addProperty("cpuMillis", tally.cpuMillis());
    json.addProperty("estimatedSavingMillis", tally.savedMillis());
    return json;
  }

  private static JsonObject toJson(Share share) {
    JsonObject json = new JsonObject();
    json.addProperty("tasks", share.tasks());
    json.addProperty("rows", share.rows());
    return json;
  }
}
