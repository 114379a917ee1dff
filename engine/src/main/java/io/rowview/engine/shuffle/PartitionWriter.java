package io.rowview.engine.shuffle;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Takes a map task's rows from their source to their partitions. */
public final class PartitionWriter implements BlockSink {
  private final TaskContext context = TaskContext.get();
  private final PartitionIds quickIds;
  private final ToIntFunction<InternalRow> stockIds;
  private final MapOutput output;
  private final PartitionChunks chunks;
  private final int[] ids = new int[RowBlock.MOST_ROWS];
  private long largeRows;

  private PartitionWriter(Exchange exchange, MapOutput output, Budget budget) {
    this.quickIds = exchange.ids();
    this.stockIds = exchange.stockIds().get();
    this.output = output;
    this.chunks =
        new PartitionChunks(output::append, exchange.partitions(), output.takesChunks(), budget);
  }

  public static void writeAll(Task task, Source source, Exchange exchange, MapOutput output) {
    task.used(Patch.SHUFFLE);
    Budget budget = task.budget().part();
    PartitionWriter writer = new PartitionWriter(exchange, output, budget);
    BlockFiller blocks = new BlockFiller(exchange.schema(), writer, budget);
    Optional<PrefixSorter> sorter = exchange.newSorter();
    if (sorter.isPresent()) {
      try (HashOrder order = new HashOrder(sorter.get(), budget)) {
        drain(task, source, exchange, new BlockFiller(exchange.schema(), order, budget));
        order.forEach(blocks::write);
      }
      blocks.flush();
    } else {
      drain(task, source, exchange, blocks);
    }
    writer.chunks.flushAll();
    output.finish();
    task.counters().fellBack(Patch.SHUFFLE, writer.largeRows);
    budget.close();
  }

  @Override
  public void write(RowBlock rows) {
    context.killTaskIfInterrupted();
    quickIds.fill(rows, ids);
    for (int i = 0; i < rows.count(); i++) {
      if (ids[i] == PartitionIds.ASK_SPARK) {
        ids[i] = stockIds.applyAsInt(rows.row(i));
        quickIds.learn(rows, i, ids[i]);
      }
    }
    output.count(rows, ids);
    int[] starts = rows.starts;
    for (int i = 0; i < rows.count(); i++) {
      append(ids[i], rows.bytes, starts[i] - RowBlock.HEADER, starts[i + 1] - starts[i]);
    }
  }

  @Override
  public void write(UnsafeRow large) {
    int partition = stockIds.applyAsInt(large);
    chunks.flush(partition);
    output.write(partition, large);
    largeRows++;
  }

  private void append(int partition, byte[] bytes, int from, int length) {
    int at = chunks.claim(partition, length);
    if (at == PartitionChunks.NO_ROOM) {
      output.append(partition, bytes, from, length, 1);
    } else {
      System.arraycopy(bytes, from, chunks.bytesOf(partition), at, length);
    }
  }

  private static void drain(Task task, Source source, Exchange exchange, BlockFiller blocks) {
    boolean takesColumns =
        task.allows(Patch.VIEWS)
            && Shape.obstacle(exchange.schema()).isEmpty()
            && source.mayGiveColumns();
    try {
      source.drain(new ReadRequest(task, takesColumns, exchange.schema(), blocks).rebuildingRows());
    } finally {
      // Stock would have met a failing key in these rows before any later failure of the input.
      blocks.flush();
    }
  }
}
