package io.rowview.ui;

import io.rowview.runtime.Log;
import io.rowview.summary.Saving;
import io.rowview.summary.Sentences;
import io.rowview.summary.StageWork;
import io.rowview.summary.Tally;
import io.rowview.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.util.kvstore.KVStore;
import org.apache.spark.util.kvstore.KVStoreIterator;

/**
 * Keeps what the tab shows in Spark's store. No fault here stops an application or a history
 * server.
 */
final class TabStore {
  /** As many as Spark keeps stages by default. */
  private static final int MOST_KEPT = 1000;

  private final KVStore store;
  private final Tally total = new Tally();
  private final Map<String, Long> absenteesByCause = new TreeMap<>();
  private long writes;
  private long failedWrites;

  TabStore(KVStore store) {
    this.store = store;
  }

  void add(StageWork stage) {
    total.add(stage);
    if (stage.isWrite()) {
      failedWrites += stage.failed() ? 1 : 0;
      keep(ShownWrite.of(++writes, stage));
      if (writes > MOST_KEPT) {
        attempt(() -> store.delete(ShownWrite.class, writes - MOST_KEPT));
      }
    }
  }

  void addAbsentee(String cause) {
    absenteesByCause.merge(cause, 1L, Long::sum);
    showTotal();
  }

  void showTotal() {
    List<String> sentences = new ArrayList<>();
    absenteesByCause.forEach(
        (cause, executors) -> sentences.add(Sentences.withoutAgent(executors, cause)));
    Saving saving = total.saving();
    if (writes > 0 || saving.measurement().wasTried()) {
      sentences.addAll(Sentences.totals(saving));
    }
    if (failedWrites > 0) {
      sentences.add(
          "Not counted: " + Words.count(failedWrites, "write") + " whose job or commit failed.");
    }
    if (writes > MOST_KEPT) {
      sentences.add(
          "The chart and the table have the latest " + Words.count(MOST_KEPT, "write") + ".");
    }
    if (!sentences.isEmpty()) {
      ShownTotal shown = new ShownTotal();
      shown.sentences = sentences.toArray(String[]::new);
      keep(shown);
    }
  }

  private void keep(Object shown) {
    attempt(() -> store.write(shown));
  }

  private interface Change {
    void run() throws Exception;
  }

  private static void attempt(Change change) {
    try {
      change.run();
    } catch (Exception failure) {
      Log.warnOnce("tab", "cannot keep a write for the tab in Spark's UI: " + failure);
    }
  }

  static <T> List<T> all(KVStore store, Class<T> type) throws Exception {
    List<T> all = new ArrayList<>();
    try (KVStoreIterator<T> stored = store.view(type).closeableIterator()) {
      stored.forEachRemaining(all::add);
    }
    return all;
  }
}
