package io.rowview.advice.text;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.TappableStream;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** The streams that Spark's text formats have opened in a task that is being verified. */
public final class TextStreams {
  private final Map<Path, TappableStream> unclaimed = new ConcurrentHashMap<>();

  private TextStreams() {}

  /** Returns the stream that the format's writer is to use. */
  public static Object opened(WriteTasks tasks, Object stream, Object path) {
    Optional<WriteTask> task = tasks.begun().filter(WriteTask::verifying);
    if (task.isEmpty()) {
      return stream;
    }
    TappableStream tappable = new TappableStream((OutputStream) stream);
    task.get().state(TextStreams.class, TextStreams::new).unclaimed.put((Path) path, tappable);
    return tappable;
  }

  static Optional<FileStream> claim(WriteTask task, OutputWriter writer) {
    TextStreams streams = task.state(TextStreams.class, TextStreams::new);
    return Optional.ofNullable(streams.unclaimed.remove(new Path(writer.path())));
  }
}
