package io.rowview.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

class SourcePlannerTest {
  private final FakeWrite write = new FakeWrite();
  private final List<InternalRow> rows = FakeWrite.rows(1, 1, 2);

  @Test
  void writesTheBatchesOfAStageThatPassesThemOn() {
    InTask.run(() -> plan(false, new PassingStage()).orElseThrow().writeAll(write));
    assertThat(write.closedFiles)
        .isEqualTo(Map.of("0000 k=1", List.of(0L, 1L), "0001 k=2", List.of(2L)));
  }

  @Test
  void takenBatchesCanStillBeReadAsRows() {
    List<InternalRow> read = new ArrayList<>();
    InTask.run(() -> plan(false, new PassingStage()).orElseThrow().asRows().foreach(read::add));
    assertThat(read).isEqualTo(rows);
  }

  @Test
  void leavesTheInputOfConcurrentWritersAlone() {
    InTask.run(() -> assertThat(plan(true, new PassingStage())).isEmpty());
  }

  @Test
  void takesNoBatchesForAnUnknownFormatOrWithViewsOff() {
    try (InTask task = new InTask(Map.of("spark.rowview.disable", "views"))) {
      assertThat(plan(false, new PassingStage())).isEmpty();
    }
    write.knownFormat = false;
    InTask.run(() -> assertThat(plan(false, new PassingStage())).isEmpty());
  }

  private Optional<RowSource> plan(boolean concurrentWriters, Stage stage) {
    return new SourcePlanner(InTask.task(), write, concurrentWriters)
        .take(() -> Optional.of(stage));
  }

  private final class PassingStage implements Stage, BatchSource {
    @Override
    public Optional<BatchSource> batches(StructType schema) {
      return Optional.of(this);
    }

    @Override
    public Optional<SortInput> topSort() {
      return Optional.empty();
    }

    @Override
    public ColumnMapping mapping() {
      return new ColumnMapping(
          List.of(
              new ColumnMapping.Origin(0, true, false), new ColumnMapping.Origin(1, true, false)));
    }

    @Override
    public VectorLayouts layouts() {
      return VectorLayouts.NONE;
    }

    @Override
    public boolean hasRows() {
      return true;
    }

    @Override
    public void forEach(Consumer<ColumnarBatch> consumer) {
      consumer.accept(Batches.of(FakeWrite.SCHEMA, rows, Batches.Vectors.ON_HEAP));
    }

    @Override
    public Iterator<InternalRow> alongsideSpark(Consumer<ColumnarBatch> consumer) {
      forEach(consumer);
      return CollectionConverters.asScala(rows.iterator());
    }
  }
}
