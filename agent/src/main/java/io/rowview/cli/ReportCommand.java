package io.rowview.cli;

import static io.rowview.summary.Words.count;
import static io.rowview.summary.Words.number;
import static io.rowview.summary.Words.percent;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rowview.summary.Remedies;
import io.rowview.summary.Tally;
import io.rowview.summary.Tally.Decline;
import io.rowview.summary.Tally.Route;
import io.rowview.summary.Tally.Share;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Sums up report files: what ran, what was declined, and what to change.")
final class ReportCommand implements Callable<Integer> {
  private final Tally tally = new Tally();
  private final ReportReader reader = new ReportReader(tally::add);

  @Mixin private Output output = new Output();

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A file from the agent's report=FILE, gzipped or not; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    for (String file : files) {
      read(file);
    }
    long skipped = reader.malformed() + reader.oversized();
    if (tally.written().tasks() + tally.failed() == 0 && skipped > 0) {
      throw new IOException(
          "found no task in "
              + count(skipped, "line")
              + ". A report has one JSON object on each line, as the agent's report=FILE writes it.");
    }
    if (output.wantsJson()) {
      output.json(toJson());
    } else {
      printTotals();
      printRoutes();
      printDeclines();
    }
    return Main.OK;
  }

  private void read(String file) throws IOException {
    if (file.equals("-")) {
      reader.read(System.in);
      return;
    }
    try (InputStream stream = new FileInputStream(file)) {
      reader.read(stream);
    } catch (IOException unreadable) {
      String why = String.valueOf(unreadable.getMessage());
      throw new IOException(
          "cannot read " + (why.startsWith(file) ? why : file + ": " + why), unreadable);
    }
  }

  private void printTotals() {
    output.line(
        count(tally.written().tasks(), "task")
            + " wrote "
            + count(tally.written().rows(), "row")
            + " in "
            + count(tally.files(), "file")
            + " of "
            + count(tally.bytes(), "byte")
            + " in all. Verified: "
            + number(tally.verified())
            + ". Failed or killed, and left out: "
            + number(tally.failed())
            + ".");
    if (reader.malformed() + reader.oversized() > 0) {
      output.line(
          "Skipped "
              + count(reader.malformed(), "torn or foreign line")
              + " and "
              + count(reader.oversized(), "oversized line")
              + ".");
    }
    if (!tally.millis().isEmpty()) {
      output.line(
          tally.millis().entrySet().stream()
              .map(stage -> stage.getKey() + " " + number(stage.getValue()))
              .collect(joining(", ", "Milliseconds: ", ".")));
    }
  }

  private void printRoutes() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("path", "rows", "", "tasks", ""));
    for (Route route : tally.routes()) {
      Share share = route.share();
      rows.add(
          List.of(
              route.name(),
              number(share.rows()),
              percent(share.rows(), tally.written().rows()),
              number(share.tasks()),
              percent(share.tasks(), tally.written().tasks())));
    }
    if (rows.size() > 1) {
      output.line("");
      output.table(rows);
    }
  }

  private void printDeclines() {
    for (Decline decline : tally.declines()) {
      output.line("");
      output.line(
          decline.patch()
              + " declined "
              + count(decline.share().rows(), "row")
              + " ("
              + percent(decline.share().rows(), tally.written().rows())
              + ") in "
              + count(decline.share().tasks(), "task")
              + ": "
              + decline.code());
      output.line("  For example: " + decline.example());
      output.line("  To change: " + Remedies.of(decline.code()));
    }
  }

  private JsonObject toJson() {
    JsonObject json = toJson(tally.written());
    json.addProperty("files", tally.files());
    json.addProperty("bytes", tally.bytes());
    json.addProperty("verifiedTasks", tally.verified());
    json.addProperty("failedTasks", tally.failed());
    json.addProperty("malformedLines", reader.malformed());
    json.addProperty("oversizedLines", reader.oversized());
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
      reason.addProperty("change", Remedies.of(decline.code()));
      declined.add(reason);
    }
    json.add("declined", declined);
    return json;
  }

  private static JsonObject toJson(Share share) {
    JsonObject json = new JsonObject();
    json.addProperty("tasks", share.tasks());
    json.addProperty("rows", share.rows());
    return json;
  }
}
