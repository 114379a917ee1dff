package io.rowview.advice.text;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.TappableStream;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import io.rowview.matrix.Patch;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** The streams that Spark's text formats have opened, for the encoders and for {@code verify}. */
public final class TextStreams {
  private static final ThreadLocal<WeakReference<TextStream>> LATEST = new ThreadLocal<>();

  private final Map<Path, TappableStream> unclaimed = new ConcurrentHashMap<>();

  private TextStreams() {}

  /** Returns the stream that the format's writer is to use. */
  public static Object opened(WriteTasks tasks, Object stream, Object path) {
    LATEST.remove();
    Optional<WriteTask> task = tasks.begun();
    OutputStream given = (OutputStream) stream;
    if (task.filter(WriteTask::verifying).isPresent()) {
      TappableStream tappable = new TappableStream(given);
      task.get().state(TextStreams.class, TextStreams::new).unclaimed.put((Path) path, tappable);
      given = tappable;
    }
    if (task.filter(found -> found.allows(Patch.CSV) || found.allows(Patch.JSON)).isEmpty()) {
      return given;
    }
    TextStream shared = new TextStream(given, !(stream instanceof FSDataOutputStream));
    LATEST.set(new WeakReference<>(shared));
    return shared;
  }

  /**
   * The stream of the writer that has just been constructed on this thread, if a write task opened
   * it.
   */
  static Optional<TextStream> takeLatest() {
    Optional<TextStream> latest = Optional.ofNullable(LATEST.get()).map(WeakReference::get);
    LATEST.remove();
    return latest;
  }

  static Optional<FileStream> claim(WriteTask task, OutputWriter writer) {
    TextStreams streams = task.state(TextStreams.class, TextStreams::new);
    return Optional.ofNullable(streams.unclaimed.remove(new Path(writer.path())));
  }
}
