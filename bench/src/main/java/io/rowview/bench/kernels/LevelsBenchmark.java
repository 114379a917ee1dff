package io.rowview.bench.kernels;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.Entries;
import io.rowview.engine.format.parquet.levels.LeafLevels;
import io.rowview.engine.format.parquet.levels.PresentValues;
import io.rowview.engine.memory.Budget;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Turns nulls and list offsets into encoded levels. A list has two elements on average. */
public class LevelsBenchmark extends Kernel {
  @Param({"0", "10", "95"})
  public int percentNull;

  private final Column list = new Column(row("c array<int>").child(0));
  private final Column element = list.children[0];
  private final LeafLevels flatLevels = new LeafLevels(0, 1, 0, true, Budget.ofTask(1));
  private final LeafLevels listLevels = new LeafLevels(1, 3, 2, true, Budget.ofTask(1));
  private final Entries rows = new Entries();
  private final PresentValues selection = new PresentValues();

  @Setup
  public void draw() {
    drawNulls(list, VALUES);
    int elements = 0;
    for (int i = 0; i < VALUES; i++) {
      list.starts[i] = elements;
      list.lengths[i] = random.nextInt(5);
      elements += list.lengths[i];
    }
    drawNulls(element, elements);
    rows.setRows(0, VALUES);
  }

  @Benchmark
  public long flat() {
    return page(flatLevels, rows);
  }

  @Benchmark
  public long lists() {
    return page(listLevels, rows.withoutNulls(list, 0).elements(list, 1, 1));
  }

  private long page(LeafLevels levels, Entries entries) {
    levels.startChunk(CUTTERS, true);
    levels.write(entries, element, true, selection);
    return levels.repetitions().getBytes().size() + levels.definitions().getBytes().size();
  }

  private void drawNulls(Column column, int count) {
    column.reserve(count);
    column.hasNulls = percentNull > 0;
    for (int i = 0; i < count; i++) {
      column.nulls[i] = (byte) (random.nextInt(100) < percentNull ? 1 : 0);
    }
  }
}
