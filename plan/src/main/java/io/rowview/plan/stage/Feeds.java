package io.rowview.plan.stage;

import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.plan.RowFeed;
import io.rowview.engine.plan.SortInput;
import io.rowview.engine.plan.SortedRows;
import io.rowview.engine.task.WriteTask;
import io.rowview.plan.rdd.OperatorRows;
import io.rowview.plan.scan.ScannedRows;
import io.rowview.runtime.Reason;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Looks through the iterators that may feed a write, for batches beneath them. */
public final class Feeds implements RowFeed {
  private final StageInternals spark;

  public Feeds(StageInternals spark) {
    this.spark = spark;
  }

  @Override
  public Optional<SortInput> topSort(Iterator<InternalRow> rows, WriteTask task) {
    return GeneratedStage.behind(spark, rows)
        .flatMap(
            stage ->
                TopSort.of(stage, task).map(sort -> new GeneratedSort(spark, this, stage, sort)));
  }

  boolean mayGiveColumns(Iterator<?> rows) {
    return (rows instanceof OperatorRows operator && mayGiveColumns(operator.input()))
        || rows instanceof SortedRows
        || FlatMapped.is(rows)
        || rows instanceof ScannedRows
        || GeneratedStage.behind(spark, rows).filter(Feeds::mayGiveColumns).isPresent();
  }

  static boolean mayGiveColumns(GeneratedStage stage) {
    return stage.readsBatches() || ScanStageFeed.serves(stage);
  }

  @Override
  public void drain(Iterator<InternalRow> rows, ReadRequest reading) {
    if (rows instanceof OperatorRows operator) {
      operator
          .beneath(reading)
          .ifPresentOrElse(inner -> drain(operator.input(), inner), () -> reading.writeAll(rows));
    } else if (rows instanceof SortedRows sorted) {
      sorted.drain(reading);
    } else if (!reading.takesColumns() || !mayGiveColumns(rows)) {
      reading.decline(Reason.NOT_PASS_THROUGH, "no scan's batches feed the write");
      reading.writeAll(rows);
    } else if (rows instanceof ScannedRows scanned) {
      scanned.drain(reading);
    } else if (FlatMapped.is(rows)) {
      FlatMapped.drain(rows, reading, this);
    } else {
      drainStage(GeneratedStage.behind(spark, rows).orElseThrow(), reading);
    }
  }

  private static void drainStage(GeneratedStage stage, ReadRequest reading) {
    Iterator<InternalRow> rows = stage.rows();
    Consumer<Consumer<InternalRow>> pump =
        consumer -> {
          while (rows.hasNext()) {
            consumer.accept(rows.next());
          }
        };
    if (stage.readsBatches()) {
      new StageFeed(stage, reading, false).drain();
    } else if (!ScanStageFeed.drain(stage, reading, false, pump)) {
      reading.writeAll(rows);
    }
  }
}
