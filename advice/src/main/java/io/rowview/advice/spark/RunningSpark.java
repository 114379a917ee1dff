package io.rowview.advice.spark;

import io.rowview.advice.spark.write.V2Writes;
import io.rowview.advice.spark.write.WriteObserver;
import io.rowview.advice.spark.write.WritePath;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.engine.shuffle.ShuffleDecorators;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.task.Observation;
import io.rowview.engine.task.TableFormat;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.Tasks;
import io.rowview.engine.verify.ShuffleVerification;
import io.rowview.engine.verify.SourceVerification;
import io.rowview.engine.verify.Verification;
import io.rowview.engine.write.TaskWrites;
import io.rowview.matrix.Patch;
import io.rowview.plan.stage.Sources;
import io.rowview.plan.stage.StageInternals;
import io.rowview.runtime.Installation;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the entries of one Spark share. Some of them also run on builds that the matrix refuses, so
 * this class names none of Spark's, and makes the write path only once a patch needs it.
 */
public final class RunningSpark {
  private final Installation installation;
  private final Tasks tasks;
  private final TaskWrites writes;
  private @Nullable Formats formats;
  private volatile @Nullable WritePath writePath;
  private volatile @Nullable V2Writes v2Writes;

  public RunningSpark(Installation installation, Tasks tasks) {
    this.installation = installation;
    this.tasks = tasks;
    this.writes = new TaskWrites(tasks, Verification::of);
  }

  public TaskWrites writes() {
    return writes;
  }

  public SourceDecorators decoratorsOf(Task task) {
    return SourceVerification.of(task);
  }

  public ShuffleDecorators shuffleDecoratorsOf(Task task) {
    return ShuffleVerification.of(task);
  }

  public StageInternals stages() {
    return SparkGenerations.of(installation);
  }

  public Sources sourcesOf(Task task) {
    return new Sources(task, stages(), decoratorsOf(task));
  }

  public Tasks tasks() {
    return tasks;
  }

  /** A table format runs the task on this thread, as its own entry has found. */
  public void tableTaskBegun(TableFormat table) {
    Observation.attempt(() -> writes.current().ifPresent(write -> write.task().isRunBy(table)));
  }

  /** As {@link #tableTaskBegun}, but before the task computes an RDD. */
  public void tableTaskExpected(
      TableFormat table, Object description, Object committer, Object concurrentWriters) {
    tableTaskBegun(table);
    Observation.attempt(() -> WriteObserver.taskBegun(writes, description, committer));
    writePath().expectTableWrite(description, concurrentWriters);
  }

  public WritePath writePath() {
    WritePath made = writePath;
    return made == null ? makeWritePath() : made;
  }

  private synchronized WritePath makeWritePath() {
    WritePath made = writePath;
    if (made == null) {
      made = new WritePath(writes, SparkGenerations.of(installation), formats()::candidatesFor);
      writePath = made;
    }
    return made;
  }

  synchronized Formats formats() {
    if (formats == null) {
      formats = new Formats(installation, Catalog.load(installation.adviceLoader()));
    }
    return formats;
  }

  /** It has no state of its own, so two threads may each make one. */
  V2Writes v2Writes() {
    V2Writes made = v2Writes;
    if (made == null) {
      Map<String, Set<Patch>> hooked = new HashMap<>();
      for (HookedLibrary table : Catalog.load(installation.adviceLoader()).later()) {
        table.hooks().forEach(hook -> hooked.put(hook.className(), table.library().ownPatches()));
      }
      made = new V2Writes(writePath(), hooked);
      v2Writes = made;
    }
    return made;
  }
}
