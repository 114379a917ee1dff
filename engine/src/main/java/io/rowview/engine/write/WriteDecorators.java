package io.rowview.engine.write;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.Format;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;

/** The places where a write's sources and sinks can be wrapped. By default nothing is. */
public interface WriteDecorators extends SourceDecorators {
  WriteDecorators NONE = new WriteDecorators() {};

  /** Why files of this format and these data columns could not be decorated. */
  default Optional<Refusal> refusalOf(Format format, WriteJob job) {
    return Optional.empty();
  }

  /** Why a write that keeps Spark's own loop must keep Spark's sort too. */
  default Optional<Refusal> refusalOfSparksLoop(WriteJob job) {
    return Optional.empty();
  }

  /** The groups that stand in for the sort by a write's files. */
  default Source grouped(WriteJob job, SortInput input, Function<SortInput, Source> grouping) {
    return grouping.apply(input);
  }

  /** Takes all rows of the source to the files that Spark's data writer names. */
  default void route(
      WriteJob job, Source source, DataWriter stock, BiConsumer<Source, DataWriter> routing) {
    routing.accept(source, stock);
  }

  /** The step that makes a file's row of an input row, in place of Spark's projection. */
  default UnaryOperator<InternalRow> pruning(
      String path, Shape data, UnaryOperator<InternalRow> ours, UnaryOperator<InternalRow> stock) {
    return ours;
  }

  default StatisticsTracker tracker(StatisticsTracker tracker, Shape data) {
    return tracker;
  }

  /** What must wrap the sink of a file that has had no row. Nothing if the patch has to decline. */
  default Optional<UnaryOperator<FileSink>> file(Patch patch, Format format, OpenedFile file) {
    return Optional.of(UnaryOperator.identity());
  }

  /** Whether a decorator has opened a writer in this context, which no patch may touch. */
  default boolean owns(TaskAttemptContext context) {
    return false;
  }
}
