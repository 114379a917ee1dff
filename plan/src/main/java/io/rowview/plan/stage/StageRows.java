package io.rowview.plan.stage;

import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.StockSource;
import io.rowview.plan.scan.Pump;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** The rows of a generated stage. */
record StageRows(Sources sources, GeneratedStage stage) implements Source {
  @Override
  public Iterator<InternalRow> rows() {
    return stage.rows();
  }

  @Override
  public boolean mayGiveColumns() {
    return stage.readsBatches() || readsViews() || RddStageReader.of(this).isPresent();
  }

  @Override
  public void drain(ReadRequest request) {
    if (!request.takesColumns()) {
      request.writeAll(rows());
    } else if (stage.readsBatches()) {
      new BatchStageReader(stage, request, false).drain();
    } else {
      RddStageReader.of(this)
          .ifPresentOrElse(reader -> reader.drain(request), () -> drainRows(request));
    }
  }

  private void drainRows(ReadRequest request) {
    if (readsViews()) {
      RowStageReader.drain(this, request, false, Pump.of(rows()));
    } else {
      new StockSource(rows()).drain(request);
    }
  }

  private boolean readsViews() {
    return RowStageReader.scanBeneath(stage).isPresent()
        || sources.task().counters().hasDecodedRows();
  }

  /** For a stage that reads rows. */
  @SuppressWarnings("unchecked")
  Source input() {
    return sources.behind((Iterator<InternalRow>) stage.input());
  }

  @Override
  public Optional<SortInput> topSort() {
    return TopSort.of(stage, sources.task()).map(sort -> new GeneratedSort(this, sort));
  }
}
