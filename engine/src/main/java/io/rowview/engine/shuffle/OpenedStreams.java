package io.rowview.engine.shuffle;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Leads from a task's reader of a shuffle to the stream that Spark's iterators have just opened
 * beneath it. A thread that feeds Python may read beside the task's own, so whoever takes a stream
 * must still see that its rows come from there.
 */
public final class OpenedStreams {
  /** Weak, since another library's reader never takes its streams, and each has a buffer. */
  private volatile @Nullable WeakReference<RowStream> latest;

  public void add(RowStream stream) {
    latest = new WeakReference<>(stream);
  }

  @Nullable RowStream takeLatest() {
    WeakReference<RowStream> taken = latest;
    latest = null;
    return taken == null ? null : taken.get();
  }
}
