package io.rowview.cli;

import io.rowview.logs.Logs;
import io.rowview.logs.ReportLines;
import io.rowview.summary.Groups;
import io.rowview.summary.Report;
import io.rowview.summary.ReportAsJson;
import io.rowview.summary.ReportSheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Sums up what rowview did: what to change, what it saved, and what ran.")
final class ReportCommand implements Callable<Integer> {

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
    Report report = new Report(by);
    ReportLines lines = new ReportLines(report);
    Logs.read(files, lines);
    report.queries().finishAll();
    if (!lines.foundAny() && !lines.skipped.sentences().isEmpty()) {
      throw new IOException(
          "found no task. A report has one JSON object on each line, as the agent's report=FILE writes it. "
              + String.join(" ", lines.skipped.sentences()));
    }
    output.print(
        () -> ReportSheet.of(report, lines.remarks()),
        json -> new ReportAsJson(report, json).writeMembers(),
        lines.skipped);
    return Main.OK;
  }
}
