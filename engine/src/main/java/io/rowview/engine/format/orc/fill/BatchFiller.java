package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.mapred.OrcMapredRecordWriter;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Fills ORC's row batch a column at a time. A batch ends at the row where ORC's record writer would
 * end it, since stripes are cut between batches and list statistics count them.
 */
public final class BatchFiller {
  private final Shape row;
  private final VectorizedRowBatch batch;
  private final Filler<?>[] fillers;
  private final int[] collectionFields;
  private final List<MultiValuedColumnVector> collections = new ArrayList<>();
  private final int maxElements;
  private final int[] positions;

  /**
   * Makes an empty batch.
   *
   * @param unscaledDecimals the ids of the decimal columns whose writers take unscaled longs
   * @param maxElements a batch is full once any one list or map column has this many elements
   */
  public BatchFiller(
      Shape row,
      TypeDescription schema,
      BitSet unscaledDecimals,
      int maxRows,
      int maxElements,
      Budget budget) {
    this.row = row;
    this.fillers = new FillerFactory(unscaledDecimals, maxRows, budget).children(row, schema);
    this.batch = new VectorizedRowBatch(fillers.length, maxRows);
    for (int i = 0; i < fillers.length; i++) {
      batch.cols[i] = fillers[i].vector;
    }
    // Hive makes a batch whose size is its capacity.
    batch.size = 0;
    OrcMapredRecordWriter.addVariableLengthColumns(collections, batch);
    this.collectionFields =
        IntStream.range(0, fillers.length).filter(i -> fillers[i].holdsCollections()).toArray();
    this.maxElements = maxElements;
    this.positions = new int[maxRows];
  }

  public boolean isFull() {
    return batch.size == batch.getMaxSize() || elementRoom() <= 0;
  }

  /** Adds at least one of these rows to a batch that is not full, and returns the next. */
  public int fill(Column[] columns, int from, int to) {
    int end = from + Math.min(to - from, batch.getMaxSize() - batch.size);
    int room = elementRoom();
    for (int field : collectionFields) {
      long elements = 0;
      int next = from;
      while (next < end && elements < room) {
        elements += fillers[field].elements(columns[field], next++);
      }
      end = next;
    }
    int count = end - from;
    if (count == 0) {
      throw new IllegalArgumentException("An ORC batch needs room for at least one row");
    }
    for (int i = 0; i < count; i++) {
      positions[i] = from + i;
    }
    for (int i = 0; i < fillers.length; i++) {
      fillers[i].fill(columns[i], positions, count, batch.size, false);
    }
    batch.size += count;
    return end;
  }

  /** Adds a row of any size to a batch that is not full. */
  public void fill(InternalRow large) {
    new SliceFiller().fillFields(fillers, row, large, batch.size);
    batch.size++;
  }

  /** Writes the batch, if it has rows, and empties it. */
  public void drainTo(Writer file) throws IOException {
    if (batch.size > 0) {
      file.addRowBatch(batch);
      batch.reset();
      for (Filler<?> filler : fillers) {
        filler.reset();
      }
    }
  }

  private int elementRoom() {
    return maxElements - OrcMapredRecordWriter.getMaxChildLength(collections);
  }
}
