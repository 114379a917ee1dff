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
    return stage.readsBatches()
        || RowStageReader.scanBeneath(stage).isPresent()
        || RddStageReader.of(this).isPresent();
  }

  @Override
  public void drain(ReadRequest request) {
    if (!request.takesColumns() || !mayGiveColumns()) {
      new StockSource(rows()).drain(request);
    } else if (stage.readsBatches()) {
      new BatchStageReader(stage, request, false).drain();
    } else {
      RddStageReader.of(this)
          .ifPresentOrElse(
              reader -> reader.drain(request),
              () -> RowStageReader.drain(stage, request, false, Pump.of(rows())));
    }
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
