package io.rowview.summary;

import static io.rowview.summary.Words.count;
import static io.rowview.summary.Words.duration;
import static io.rowview.summary.Words.percent;

import io.rowview.summary.Tally.Decline;
import io.rowview.summary.Tally.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a tally says, in the words that the log, the command line and the pages share. */
public final class Sentences {
  private static final Map<String, String> WORK_OF_PATCH =
      Map.of(
          "views", "the passing of columns to the writer",
          "parquet", "Parquet encoding",
          "orc", "ORC encoding",
          "csv", "CSV encoding",
          "json", "JSON encoding",
          "group", "sorting",
          "writers", "the writing of several files at once",
          "delta", "Delta Lake's statistics",
          "iceberg", "Iceberg's data files",
          "scan", "Parquet decoding");

  private Sentences() {}

  /** As in "6,000 rows in 2 files, 2 tasks". */
  public static String amounts(Tally tally) {
    return count(tally.written().rows(), "row")
        + " in "
        + count(tally.files(), "file")
        + ", "
        + count(tally.written().tasks(), "task");
  }

  public static String saving(Tally tally) {
    return "The tasks took "
        + duration(tally.cpuMillis())
        + " of CPU time, and rowview saved an estimated "
        + duration(tally.savedMillis())
        + ".";
  }

  /** What ran, what did not and why, and the tasks that are special. */
  public static List<String> details(Tally tally) {
    List<String> sentences = new ArrayList<>();
    for (Route route : tally.routes()) {
      String tasks = count(route.share().tasks(), "task");
      // Settings and counters know the patches by their names.
      sentences.add("In " + tasks + ", " + work(route) + " (" + route.name() + ").");
    }
    tally.declines().forEach(decline -> sentences.add(whyNot(decline, tally)));
    if (tally.verified() > 0) {
      sentences.add("Spark's own code checked " + count(tally.verified(), "task") + ".");
    }
    if (tally.failed() > 0) {
      sentences.add("Not counted: " + count(tally.failed(), "failed or killed attempt") + ".");
    }
    return sentences;
  }

  public static String work(Route route) {
    if (route.isStock()) {
      return "Spark's own code did everything";
    }
    List<String> works = new ArrayList<>();
    for (String patch : route.patches().split("\\+", -1)) {
      works.add(workOf(patch));
    }
    return "rowview sped up " + Words.list(works);
  }

  public static String whyNot(Decline decline, Tally whole) {
    return "Spark's own code did "
        + workOf(decline.patch())
        + " for "
        + count(decline.share().rows(), "row")
        + " ("
        + percent(decline.share().rows(), whole.written().rows())
        + "), because "
        + Remedies.cause(decline.code())
        + " ("
        + decline.code()
        + ": "
        + decline.example()
        + ")."
        + Remedies.change(decline.code()).map(change -> " " + change).orElse("");
  }

  private static String workOf(String patch) {
    return WORK_OF_PATCH.getOrDefault(patch, "the work of " + patch);
  }
}
