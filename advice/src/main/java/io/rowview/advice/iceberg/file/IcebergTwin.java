package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.verify.Mismatch;
import io.rowview.engine.verify.Twin;
import io.rowview.engine.view.ReadOnlyRow;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.OpenFiles;
import io.rowview.engine.write.Write;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.Metrics;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/**
 * A second writer of Iceberg's for an encoder's file, whose bytes and metrics are only compared.
 */
final class IcebergTwin implements Twin {
  private record Metric(String name, Function<Metrics, @Nullable Map<Integer, ?>> byField) {}

  private static final Metric[] METRICS = {
    new Metric("size", Metrics::columnSizes),
    new Metric("count of values", Metrics::valueCounts),
    new Metric("count of nulls", Metrics::nullValueCounts),
    new Metric("count of NaNs", Metrics::nanValueCounts),
    new Metric("lower bound", Metrics::lowerBounds),
    new Metric("upper bound", Metrics::upperBounds)
  };

  /** Iceberg shares out no memory, so twins leave this part of the heap to all else. */
  private static final int HEAP_PARTS = 2;

  private static final AtomicLong PROMISED = new AtomicLong();

  private final OpenFiles openFiles;
  private final IcebergWriter real;
  private final IcebergWriter stock;
  private final FormatPool pool;
  private final ChecksummedFile expected;
  private final UnsafeProjection toUnsafe;
  private boolean closed;

  private IcebergTwin(
      OpenFiles openFiles, IcebergWriter real, IcebergWriter stock, FormatPool pool) {
    this.openFiles = openFiles;
    this.real = real;
    this.stock = stock;
    this.pool = pool;
    this.expected = new ChecksummedFile(real.output().location());
    this.toUnsafe = UnsafeProjection.create(real.rowSchema());
    stock.redirectTo(expected);
  }

  /** Nothing if the heap has no room for another row group. */
  static Optional<IcebergTwin> of(Write write, IcebergWriter real, Supplier<IcebergWriter> opener) {
    FormatPool pool =
        new FormatPool(
            Runtime.getRuntime().maxMemory() / HEAP_PARTS,
            real.groupByteLimit(),
            () -> 0,
            PROMISED);
    if (!pool.tryReserve(write.task().policy().verifiedAtOnce())) {
      return Optional.empty();
    }
    try {
      return Optional.of(new IcebergTwin(write.openFiles(), real, opener.get(), pool));
    } catch (Throwable failure) {
      pool.release();
      throw failure;
    }
  }

  /** The twin is kept from our views, or a fault in those would be made on both sides. */
  @Override
  public void write(InternalRow row) {
    stock.appender().add(row instanceof ReadOnlyRow ? toUnsafe.apply(row) : row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    RowView.rowByRow(this::write).write(columns, from, to);
  }

  /** Throws a {@link Mismatch}. */
  void compareLength(long length) {
    require(length == stock.appender().length(), "it tells Iceberg another length as it grows");
  }

  /** After a failure the two may have had other rows, and Iceberg is about to delete the file. */
  @Override
  public void compare() {
    if (openFiles.hasFailed()) {
      return;
    }
    try {
      stock.close();
      compareMetrics(real.appender().metrics(), stock.appender().metrics());
      require(
          Objects.equals(real.appender().splitOffsets(), stock.appender().splitOffsets()),
          "its row groups begin elsewhere");
      long length = real.appender().length();
      require(
          length == stock.appender().length()
              && (length == 0 || expected.hasBytesOf(real.output().toInputFile())),
          "it has other bytes");
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    pool.release();
    try {
      if (!stock.isWhole()) {
        stock.abandon();
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  private void compareMetrics(Metrics ours, Metrics theirs) {
    require(
        Objects.equals(ours.recordCount(), theirs.recordCount()),
        "it has " + ours.recordCount() + " rows, not " + theirs.recordCount());
    for (ColumnDescriptor column : real.schema().getColumns()) {
      int id = column.getPrimitiveType().getId().intValue();
      for (Metric metric : METRICS) {
        Function<Metrics, Optional<?>> value =
            metrics -> Optional.ofNullable(metric.byField.apply(metrics)).map(all -> all.get(id));
        require(
            value.apply(ours).equals(value.apply(theirs)),
            "the manifest would have another "
                + metric.name
                + " for column "
                + String.join(".", column.getPath()));
      }
    }
  }

  private void require(boolean same, String difference) {
    if (!same) {
      throw Mismatch.of(expected.location(), difference);
    }
  }
}
