package io.rowview.summary;

import static java.util.stream.Collectors.toMap;

import io.rowview.matrix.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What a tally says, in the words that the log, the command line and the pages share. */
public final class Sentences {
  /** A report of a later rowview may name other patches. */
  private static final Map<String, String> WORK_OF_PATCH =
      Arrays.stream(Patch.values()).collect(toMap(Patch::id, Patch::label));

  private static final int LONGEST_DETAIL_IN_LOG = 40;

  private Sentences() {}

  public static List<String> totals(Saving saving) {
    Amounts written = saving.written();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        String.format(
            "%s wrote %s (%s).",
            Words.count(written.tasks(), "task"),
            rowsInFiles(written),
            Words.size(written.bytes())));
    if (saving.cpuMillis() > 0) {
      sentences.addAll(saving.sentences());
    }
    return sentences;
  }

  public static String withoutAgent(long executors, String cause) {
    return String.format(
        "%s had no agent, and wrote as stock Spark does, uncounted: %s.",
        Words.count(executors, "executor"), cause);
  }

  /**
   * The driver's line. Of all that was left to Spark, it names the most that the user can change.
   */
  public static String forLog(StageWork write) {
    String table = new TableNames().nameOf(write.table());
    if (write.failed()) {
      return "The write to " + table + " failed.";
    }
    Saving saving = write.tally().saving();
    String hint =
        write.tally().losses().stream()
            .filter(loss -> loss.isChangeable() && loss.amounts().rows() > 0)
            .findFirst()
            .map(
                loss ->
                    String.format(
                        " It could be faster (%s: %s).", loss.code(), start(loss.detail())))
            .orElse("");
    return String.format(
        "Wrote %s to %s in %s of CPU time. Saved %s.%s",
        rowsInFiles(saving.written()),
        table,
        Words.duration(saving.cpuMillis()),
        saving.figure(),
        hint);
  }

  private static String start(String detail) {
    return detail.length() > LONGEST_DETAIL_IN_LOG
        ? detail.substring(0, LONGEST_DETAIL_IN_LOG) + "..."
        : detail;
  }

  /** For the tab: what ran in a write, what the user can change, and the tasks that are special. */
  public static List<String> details(Tally write) {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        work(
            write.routes().stream()
                .flatMap(route -> route.getKey().patches().stream())
                .distinct()
                .toList()));
    sentences.addAll(
        losses(
            write,
            loss ->
                loss.isChangeable()
                    || loss.code().equals(Losses.NO_ENCODER)
                    || Losses.ENCODERS.contains(loss.patch()),
            Optional.empty()));
    sentences.addAll(specialTasks(write));
    return sentences;
  }

  static List<String> specialTasks(Tally tally) {
    List<String> sentences = new ArrayList<>();
    if (tally.verifiedTasks() > 0) {
      sentences.add("Spark's own code checked " + Words.count(tally.verifiedTasks(), "task") + ".");
    }
    if (tally.mismatchedTasks() > 0) {
      sentences.add(
          "WARNING: verify found that rowview differs from Spark in "
              + Words.count(tally.mismatchedTasks(), "attempt")
              + ", which committed nothing. The executors' logs name the difference.");
    }
    if (tally.failedTasks() > 0) {
      sentences.add(
          "Not counted: " + Words.count(tally.failedTasks(), "failed or killed attempt") + ".");
    }
    return sentences;
  }

  static String work(List<String> patches) {
    return patches.isEmpty()
        ? "Spark's own code did everything."
        : "rowview sped up " + workOf(patches) + ".";
  }

  /**
   * One sentence for all patches that lost the same tasks for the same cause. With names, it gives
   * the tables.
   */
  static List<String> losses(
      Tally tally, Predicate<Losses.Loss> wanted, Optional<TableNames> names) {
    long allRows = tally.written().rows();
    Map<List<Object>, List<Losses.Loss>> byCause = new LinkedHashMap<>();
    for (Losses.Loss loss : tally.losses()) {
      // A task without rows lost nothing.
      if (wanted.test(loss) && (loss.amounts().rows() > 0 || allRows == 0)) {
        byCause
            .computeIfAbsent(
                List.of(loss.code(), loss.detail(), loss.amounts()), unused -> new ArrayList<>())
            .add(loss);
      }
    }
    return byCause.values().stream().map(alike -> whyNot(alike, allRows, names)).toList();
  }

  private static String whyNot(List<Losses.Loss> alike, long allRows, Optional<TableNames> names) {
    Losses.Loss loss = alike.get(0);
    String rows =
        String.format(
            "%s (%s)%s",
            Words.count(loss.amounts().rows(), "row"),
            Words.percent(loss.amounts().rows(), allRows),
            names.map(known -> " of " + Words.some(loss.tables(known))).orElse(""));
    if (loss.code().equals(Losses.NO_ENCODER)) {
      return String.format(
          "rowview has no encoder for the format %s, so Spark's own wrote %s.",
          loss.detail(), rows);
    }
    return String.format(
        "Spark's own code did %s for %s, because %s (%s: %s).%s",
        workOf(alike.stream().map(Losses.Loss::patch).toList()),
        rows,
        Remedies.cause(loss.code()),
        loss.code(),
        loss.detail(),
        Remedies.change(loss.code()).map(change -> " " + change).orElse(""));
  }

  private static String rowsInFiles(Amounts written) {
    return Words.count(written.rows(), "row") + " in " + Words.count(written.files(), "file");
  }

  private static String workOf(List<String> patches) {
    return Words.list(
        patches.stream()
            .map(patch -> WORK_OF_PATCH.getOrDefault(patch, "the work of " + patch))
            .toList());
  }
}
