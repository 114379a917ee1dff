package io.rowview.engine.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.rowview.matrix.Patch;
import io.rowview.report.SavingModel;
import io.rowview.report.TaskReport;
import io.rowview.report.WriteShape;
import io.rowview.runtime.Log;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;

/**
 * Makes the report of a task that has ended.
 *
 * @param error empty unless it has failed
 */
record TaskReporter(
    TaskPolicy policy,
    TaskCounters counters,
    Set<Patch> used,
    Map<Patch, String> declined,
    TaskOutput output,
    String error,
    boolean mismatch,
    long cpuNanos,
    long warmNanos) {
  private static final Pattern LOCAL_MASTER =
      Pattern.compile("local(?:\\[[^,]*(?:,\\s*(\\d+))?\\])?");

  /** Spark does not count these against a task. */
  private static final Pattern EXCUSED = Pattern.compile("FetchFailed|CommitDenied");

  TaskReport report(TaskContext context) {
    Optional<SparkEnv> env = Optional.ofNullable(SparkEnv.get());
    SparkConf conf = env.map(SparkEnv::conf).orElseGet(() -> new SparkConf(false));
    TaskReport.Output counts = output.counts();
    return new TaskReport(
        Log.VERSION,
        Instant.now().toString(),
        new TaskReport.Attempt(
            conf.get("spark.app.id", ""),
            env.map(SparkEnv::executorId).orElse(""),
            context.stageId(),
            context.stageAttemptNumber(),
            context.partitionId(),
            context.taskAttemptId(),
            context.attemptNumber()),
        output == TaskOutput.NONE ? TaskReport.QUERY : "",
        error.isEmpty() ? TaskReport.SUCCEEDED : context.isInterrupted() ? "killed" : "failed",
        error,
        counts,
        used.stream().sorted().map(Patch::id).toList(),
        reasons(),
        counters.keptBatches(),
        policy.verified(),
        mismatch,
        counters.millis(),
        effect(context.taskMetrics(), counts),
        new TaskReport.Job(
            conf.get("spark.app.name", ""),
            idOf(context, "spark.sql.execution.id"),
            idOf(context, "spark.sql.execution.root.id"),
            failsJob(context, conf)),
        trial(context, counts));
  }

  private static long idOf(TaskContext context, String property) {
    return NumberUtils.toLong(Tasks.propertiesOf(context).getProperty(property), -1);
  }

  private boolean failsJob(TaskContext context, SparkConf conf) {
    Matcher local = LOCAL_MASTER.matcher(conf.get("spark.master", ""));
    int attempts =
        local.matches()
            ? NumberUtils.toInt(local.group(1), 1)
            : conf.getInt("spark.task.maxFailures", 4);
    return !error.isEmpty()
        && !context.isInterrupted()
        && !EXCUSED.matcher(error).find()
        && context.attemptNumber() + 1 >= attempts;
  }

  private Optional<TaskReport.Trial> trial(TaskContext context, TaskReport.Output counts) {
    TaskMetrics metrics = context.taskMetrics();
    long work =
        metrics.inputMetrics().recordsRead()
            + metrics.shuffleReadMetrics().recordsRead()
            + metrics.shuffleWriteMetrics().recordsWritten()
            + counts.rows();
    return policy.arm() == TaskPolicy.Arm.NONE
        ? Optional.empty()
        : Optional.of(
            new TaskReport.Trial(
                policy.arm() == TaskPolicy.Arm.CONTROL,
                NANOSECONDS.toMillis(warmNanos),
                work,
                Tasks.propertiesOf(context).getProperty(Tasks.STREAM_ID, "")));
  }

  /** A verified task does stock's work as well, and so saves nothing. */
  private TaskReport.Effect effect(TaskMetrics metrics, TaskReport.Output counts) {
    double saved = 0;
    OptionalDouble valuesPerRow = output.valuesPerRow();
    if (valuesPerRow.isPresent() && error.isEmpty() && !policy.verified()) {
      // A task does not know the format of its input. Rows from files are taken to be parsed text.
      WriteShape.Input input =
          new WriteShape.Input(
              (counters.keptBatches() && !used.contains(Patch.PARSE)) || used.contains(Patch.SCAN)
                  ? 0
                  : metrics.inputMetrics().bytesRead(),
              metrics.shuffleReadMetrics().recordsRead(),
              metrics.shuffleReadMetrics().totalBytesRead());
      WriteShape shape =
          new WriteShape(
              input,
              counts.rows(),
              valuesPerRow.getAsDouble(),
              counts.bytes(),
              counts.files(),
              used);
      saved = SavingModel.SHIPPED.savedWithRowview(shape, (double) cpuNanos);
    }
    return new TaskReport.Effect(
        Math.max(0, counts.rows() - output.encodedRows()),
        counters.fallbacks(),
        counters.valueFallbacks(),
        NANOSECONDS.toMillis(cpuNanos),
        NANOSECONDS.toMillis((long) saved));
  }

  private Map<String, String> reasons() {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (Patch patch : Patch.values()) {
      Optional<String> reason =
          policy.denials().containsKey(patch)
              ? denialOf(patch)
                  .filter(
                      unused ->
                          !policy.installation().isAbsent(patch) && output.couldBeServedBy(patch))
              : Optional.ofNullable(declined.get(patch)).or(() -> denialByTable(patch));
      reason.ifPresent(why -> reasons.put(patch.id(), why));
    }
    return reasons;
  }

  private Optional<String> denialOf(Patch patch) {
    return Optional.ofNullable(policy.denials().get(patch));
  }

  /** Without the table's own patch, these patches stay out of its task. */
  private Optional<String> denialByTable(Patch patch) {
    return policy
        .runner()
        .filter(unused -> patch.kind() == Patch.Kind.WRITE_PATH)
        .filter(unused -> !used.contains(patch) && output.couldBeServedBy(patch))
        .flatMap(table -> denialOf(table.patch()).map(why -> why + ", for " + table.patch().id()));
  }
}
