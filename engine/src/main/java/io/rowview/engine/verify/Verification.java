package io.rowview.engine.verify;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.Format;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.view.ValueHash;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.OpenFiles;
import io.rowview.engine.write.OpenedFile;
import io.rowview.engine.write.WriteDecorators;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The decorators of a verified task. Each throws a {@link Mismatch} where it finds one. */
public final class Verification extends SourceVerification implements WriteDecorators {
  private final Task task;
  private final OpenFiles openFiles;

  /** Present once a grouping's input has been, or will be, sorted and routed by Spark too. */
  private @Nullable RouteCheck ofGroups;

  private Verification(Task task, OpenFiles openFiles) {
    this.task = task;
    this.openFiles = openFiles;
  }

  /** None for a task that is not verified. */
  public static WriteDecorators of(Task task, OpenFiles openFiles) {
    return task.policy().verified() ? new Verification(task, openFiles) : WriteDecorators.NONE;
  }

  @Override
  public Optional<Refusal> refusalOf(Format format, WriteJob job) {
    return format
        .unstableValues(Shape.of(job.dataSchema()).orElseThrow())
        .map(why -> new Refusal(Reason.UNVERIFIABLE, why));
  }

  @Override
  public Optional<Refusal> refusalOfSparksLoop(WriteJob job) {
    return Refusal.of(Reason.UNVERIFIABLE, job.factoryName());
  }

  @Override
  public Source grouped(WriteJob job, SortInput input, Function<SortInput, Source> grouping) {
    RouteCheck check = new RouteCheck(job);
    ofGroups = check;
    Source grouped = grouping.apply(new StockSorted(input, check::expectAll));
    return new GroupsCheck(grouped, check);
  }

  @Override
  public void route(
      WriteJob job, Source source, DataWriter stock, BiConsumer<Source, DataWriter> routing) {
    RouteCheck check = ofGroups == null ? new RouteCheck(job) : ofGroups;
    Source watched = ofGroups == null ? new StockRowsSource(source, check::expect) : source;
    routing.accept(watched, new WatchedDataWriter(stock, check));
    check.compare();
  }

  @Override
  public UnaryOperator<InternalRow> pruning(
      String path, Shape data, UnaryOperator<InternalRow> ours, UnaryOperator<InternalRow> stock) {
    return whole -> {
      InternalRow row = ours.apply(whole);
      InternalRow projected = stock.apply(whole);
      for (int i = 0; i < data.children().size(); i++) {
        if (ValueHash.of(data.child(i), row, i) != ValueHash.of(data.child(i), projected, i)) {
          throw Mismatch.of(
              path, "column " + ((StructType) data.type()).fieldNames()[i] + " has other values");
        }
      }
      return row;
    };
  }

  @Override
  public StatisticsTracker tracker(StatisticsTracker tracker, Shape data) {
    return new StatisticsCheck(tracker, data, openFiles);
  }

  @Override
  public Optional<UnaryOperator<FileSink>> file(Patch patch, Format format, OpenedFile file) {
    return Twins.open(task, patch, format, file).map(twin -> twin::beside);
  }

  @Override
  public boolean owns(TaskAttemptContext context) {
    return context.getConfiguration() instanceof NullFileSystem.TwinConf;
  }
}
