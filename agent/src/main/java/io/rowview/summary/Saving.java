package io.rowview.summary;

import io.rowview.measure.Measurement;
import java.util.List;

/**
 * The saving of some tasks: the measured one where there are enough controls, or else the estimate.
 */
public record Saving(Amounts written, Measurement measurement) {
  public boolean isMeasured() {
    return measurement.hasEnoughTasks();
  }

  public long millis() {
    return isMeasured() ? Math.round(measurement.saved()) : written.estimatedSavingMillis();
  }

  public long leastMillis() {
    return millis() - margin();
  }

  public long mostMillis() {
    return millis() + margin();
  }

  private long margin() {
    return isMeasured() ? Math.round(measurement.margin()) : 0;
  }

  /** A measurement also covers the tasks that write no file. */
  public long cpuMillis() {
    return isMeasured()
        ? Math.max(Math.round(measurement.cpu()), written.cpuMillis())
        : written.cpuMillis();
  }

  /** For a cell of a table. */
  public String figure() {
    return Words.duration(millis())
        + (isMeasured() ? " +- " + Words.duration(margin()) + ", measured" : ", estimated");
  }

  public List<String> sentences() {
    String took = "The tasks took " + Words.duration(cpuMillis()) + " of CPU time, and ";
    if (!isMeasured()) {
      return List.of(
          took + "rowview saved an estimated " + Words.duration(millis()) + ".",
          measurement.wasTried()
              ? "Too few tasks ran stock to measure the saving: " + basis()
              : "To measure the saving, set control=0.05.");
    }
    return List.of(
        String.format(
            "%srowview %s a measured %s.",
            took, millis() < 0 ? "cost" : "saved", Words.duration(Math.abs(millis()))),
        String.format(
            "With 95%% confidence the saving is %s to %s: %s",
            Words.duration(leastMillis()), Words.duration(mostMillis()), basis()));
  }

  private String basis() {
    return String.format(
        "%s could be compared with others, in stages that hold %s of the CPU time.",
        Words.count(measurement.controls(), "stock task"),
        Words.percent(Math.round(measurement.comparedCpu()), Math.round(measurement.cpu())));
  }
}
