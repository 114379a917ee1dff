package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.StripeStatistics;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.writer.TreeWriter;

/**
 * Replaces the loop over values of one of ORC's column writers, and leaves all else to it. Values
 * go to that writer's own streams and statistics. No vector that it is given is marked as
 * repeating.
 */
abstract class LeafTreeWriter implements TreeWriter {
  private final TreeWriter stock;

  /** Of the rows since the last entry of the row index. */
  final ColumnStatisticsImpl statistics;

  private final Presence presence;

  LeafTreeWriter(ColumnParts column) {
    this.stock = column.writer();
    this.statistics = column.statistics();
    this.presence = new Presence(column);
  }

  /** Writes the values in a range that are not null. */
  abstract void writeValues(ColumnVector vector, int from, int to) throws IOException;

  @Override
  public final void writeBatch(ColumnVector vector, int offset, int length) throws IOException {
    presence.write(vector, offset, offset + length);
    writeValues(vector, offset, offset + length);
  }

  @Override
  public final void writeRootBatch(VectorizedRowBatch batch, int offset, int length)
      throws IOException {
    writeBatch(batch.cols[0], offset, length);
  }

  @Override
  public void flushStreams() throws IOException {
    stock.flushStreams();
    presence.flushed();
  }

  @Override
  public void createRowIndexEntry() throws IOException {
    stock.createRowIndexEntry();
  }

  @Override
  public void writeStripe(int requiredIndexEntries) throws IOException {
    stock.writeStripe(requiredIndexEntries);
  }

  @Override
  public final long estimateMemory() {
    return stock.estimateMemory();
  }

  @Override
  public final long getRawDataSize() {
    return stock.getRawDataSize();
  }

  @Override
  public final void prepareStripe(int stripeId) {
    stock.prepareStripe(stripeId);
  }

  @Override
  public final void addStripeStatistics(StripeStatistics[] stripeStatistics) throws IOException {
    stock.addStripeStatistics(stripeStatistics);
  }

  @Override
  public final void writeFileStatistics() throws IOException {
    stock.writeFileStatistics();
  }

  @Override
  public final void getCurrentStatistics(ColumnStatistics[] output) {
    stock.getCurrentStatistics(output);
  }
}
