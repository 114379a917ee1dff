package io.rowview.ui;

import io.rowview.event.WriteTaskEvent;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import io.rowview.summary.ReportSheet;
import io.rowview.summary.Sentences;
import io.rowview.summary.Tally;
import io.rowview.summary.Writes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.util.kvstore.KVStore;

/** Sums up each write for the tab, from events as they happen or as a log replays them. */
public final class WritesListener extends SparkListener {
  /** As many as Spark keeps stages by default. */
  static final int MOST_KEPT = 1000;

  private final KVStore store;
  private final Writes writes = new Writes();
  private final Tally total = new Tally();
  private long finished;

  private WritesListener(KVStore store) {
    this.store = store;
  }

  public static SparkListener into(KVStore store) {
    return new WritesListener(store);
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof WriteTaskEvent written) {
      TaskReport.parse(written.report).ifPresent(this::add);
    }
  }

  private void add(TaskReport task) {
    writes.add(task);
    total.add(task);
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    StageInfo stage = event.stageInfo();
    writes.finish(stage.stageId(), stage.failureReason().isDefined()).ifPresent(this::keep);
  }

  private void keep(Writes.Write write) {
    Tally tally = write.tally();
    List<String> notes = new ArrayList<>();
    notes.add("Stage " + write.stage() + (write.failed() ? " failed." : " wrote it."));
    notes.addAll(Sentences.details(tally));
    StoredWrite stored = new StoredWrite();
    stored.number = ++finished;
    stored.cells = ReportSheet.row(write.path(), tally).cells().toArray(String[]::new);
    stored.notes = notes.toArray(String[]::new);
    stored.cpuMillis = tally.cpuMillis();
    stored.savedMillis = tally.savedMillis();
    stored.total = "Written: " + Sentences.amounts(total) + ". " + Sentences.saving(total);
    try {
      store.write(stored);
      if (finished > MOST_KEPT) {
        store.delete(StoredWrite.class, finished - MOST_KEPT);
      }
    } catch (Exception failure) {
      Log.warnOnce("tab", "cannot keep a write for the tab in Spark's UI: " + failure);
    }
  }
}
