package io.rowview.advice.text;

import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.engine.task.Tasks;
import io.rowview.matrix.Patch;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/**
 * The open streams of Spark's text formats, by their task and path. A writer keeps its own out of
 * reach.
 */
public record TextStreams(Tasks tasks) implements TextGate {
  private static final TaskLocal<Map<Path, TextStream>> OPEN =
      new TaskLocal<>(task -> new ConcurrentHashMap<>());

  @Override
  public Object textStreamOpened(Object stream, Object path) {
    Optional<Task> task =
        tasks
            .begun()
            .filter(found -> Stream.of(Patch.CSV, Patch.JSON, Patch.VIEWS).anyMatch(found::allows));
    if (task.isEmpty()) {
      return stream;
    }
    Map<Path, TextStream> open = OPEN.of(task.get());
    TextStream shared =
        new TextStream(
            (OutputStream) stream,
            !(stream instanceof FSDataOutputStream),
            closed -> open.remove((Path) path, closed));
    open.put((Path) path, shared);
    return shared;
  }

  /** The stream of a writer that has just been constructed, if a write task has opened it. */
  static Optional<TextStream> beneath(Task task, OutputWriter writer) {
    return Optional.ofNullable(OPEN.of(task).get(new Path(writer.path())));
  }
}
