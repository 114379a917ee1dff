package io.rowview.summary;

import static io.rowview.summary.Words.count;
import static io.rowview.summary.Words.duration;
import static io.rowview.summary.Words.percent;
import static java.util.stream.Collectors.toMap;

import io.rowview.matrix.Patch;
import io.rowview.summary.Tally.Decline;
import io.rowview.summary.Tally.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a tally says, in the words that the log, the command line and the pages share. */
public final class Sentences {
  /** A report of a later rowview may name other patches. */
  private static final Map<String, String> WORK_OF_PATCH =
      Arrays.stream(Patch.values()).collect(toMap(Patch::id, Patch::label));

  private Sentences() {}

  /** As in "6,000 rows in 2 files, 2 tasks". */
  public static String amounts(Tally tally) {
    return String.format(
        "%s in %s, %s",
        count(tally.written().rows(), "row"),
        count(tally.files(), "file"),
        count(tally.written().tasks(), "task"));
  }

  public static String saving(Tally tally) {
    return String.format(
        "The tasks took %s of CPU time, and rowview saved an estimated %s.",
        duration(tally.cpuMillis()), duration(tally.savedMillis()));
  }

  /** What ran, what did not and why, and the tasks that are special. */
  public static List<String> details(Tally tally) {
    List<String> sentences = new ArrayList<>();
    for (Route route : tally.routes()) {
      String tasks = count(route.share().tasks(), "task");
      // Settings and counters know the patches by their names.
      sentences.add("In " + tasks + ", " + work(route) + " (" + route.name() + ").");
    }
    Map<Decline, List<String>> patchesByCause = new LinkedHashMap<>();
    for (Decline decline : tally.declines()) {
      // A task without rows lost nothing.
      if (decline.share().rows() > 0 || tally.written().rows() == 0) {
        Decline cause = new Decline("", decline.code(), decline.example(), decline.share());
        patchesByCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(decline.patch());
      }
    }
    patchesByCause.forEach((cause, patches) -> sentences.add(whyNot(patches, cause, tally)));
    if (tally.verified() > 0) {
      sentences.add("Spark's own code checked " + count(tally.verified(), "task") + ".");
    }
    if (tally.failed() > 0) {
      sentences.add("Not counted: " + count(tally.failed(), "failed or killed attempt") + ".");
    }
    return sentences;
  }

  public static String work(Route route) {
    return route.isStock()
        ? "Spark's own code did everything"
        : "rowview sped up " + workOf(List.of(route.patches().split("\\+", -1)));
  }

  public static String whyNot(Decline decline, Tally whole) {
    return whyNot(List.of(decline.patch()), decline, whole);
  }

  private static String whyNot(List<String> patches, Decline decline, Tally whole) {
    return String.format(
        "Spark's own code did %s for %s (%s), because %s (%s: %s).%s",
        workOf(patches),
        count(decline.share().rows(), "row"),
        percent(decline.share().rows(), whole.written().rows()),
        Remedies.cause(decline.code()),
        decline.code(),
        decline.example(),
        Remedies.change(decline.code()).map(change -> " " + change).orElse(""));
  }

  private static String workOf(List<String> patches) {
    return Words.list(
        patches.stream()
            .map(patch -> WORK_OF_PATCH.getOrDefault(patch, "the work of " + patch))
            .toList());
  }
}
