package io.rowview.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One line of a report: what one task did.
 *
 * @param kind empty for a task that writes files
 * @param error the class of what a failed task threw; its message could hold the user's data
 * @param declined from a patch to {@code code: detail}
 * @param mismatch whether {@code verify} has failed the task
 * @param trial present if the task could be drawn as a control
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
    boolean mismatch,
    Map<String, Long> millis,
    Effect effect,
    Job job,
    Optional<Trial> trial) {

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
    /**
     * Spark writes a dynamic overwrite, and a Hive table, to a hidden folder within the table's.
     */
    private static final Pattern STAGING = Pattern.compile("/\\.(spark-staging-|hive-staging_).*");

    public Output {
      path = STAGING.matcher(path).replaceFirst("");
    }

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

  /**
   * What the task was a part of. Lines of release 0.2.0 and before give nothing of it.
   *
   * @param query the id of its SQL execution, or -1
   * @param rootQuery that of the outermost execution around that one, or -1
   * @param fails whether the task has failed for the last time that Spark allows
   */
  public record Job(String applicationName, long query, long rootQuery, boolean fails) {
    public static final Job UNKNOWN = new Job("", -1, -1, false);
  }

  /**
   * The task's part in measuring the saving.
   *
   * @param control whether it was drawn to run stock
   * @param warmMillis the CPU time of the controls that its executor had finished, in its stage or
   *     its stream, when it began
   * @param work the rows that it has read and written, in files and in shuffles
   * @param stream the id of its stream, or empty
   */
  public record Trial(boolean control, long warmMillis, long work, String stream) {}

  /** Counters and totals know of no other tasks. */
  public boolean isWrite() {
    return kind.isEmpty();
  }

  /**
   * Of the other tasks, a summary needs those that measure the saving, or fail a write or a check.
   */
  public boolean isSummedUp() {
    return isWrite() || trial.isPresent() || job.fails() || mismatch;
  }

  public boolean succeeded() {
    return status.equals(SUCCEEDED);
  }

  public String toJson() {
    return ReportJson.of(this);
  }

  /** Nothing for a line that is torn, is not a report, or is in a later format. */
  public static Optional<TaskReport> parse(String line) {
    return ReportJson.parse(line);
  }
}
