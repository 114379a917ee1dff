package io.rowview.cli;

import io.rowview.estimate.Estimate;
import io.rowview.estimate.EstimateJson;
import io.rowview.estimate.EstimateSheet;
import io.rowview.estimate.EventLogs;
import io.rowview.logs.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "estimate",
    description = "Estimates from Spark's event logs how much CPU time rowview would save.")
final class EstimateCommand implements Callable<Integer> {
  @Mixin private SheetOutput output = new SheetOutput();

  @Parameters(
      arity = "1..*",
      paramLabel = "EVENTLOG",
      description =
          "An event log, a folder of them, or a history server's zip; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    output.requireOneForm();
    EventLogs logs = new EventLogs();
    Logs.read(files, logs);
    Estimate estimate = logs.estimate();
    if (estimate.isEmpty()) {
      throw new IOException(
          "found no event of Spark's. Give what a job with spark.eventLog.enabled=true wrote into"
              + " its spark.eventLog.dir. "
              + String.join(" ", logs.skipped.sentences()));
    }
    output.print(
        () -> EstimateSheet.of(estimate, logs.skipped.sentences()),
        json -> new EstimateJson(json).writeMembers(estimate),
        logs.skipped);
    return Main.OK;
  }
}
