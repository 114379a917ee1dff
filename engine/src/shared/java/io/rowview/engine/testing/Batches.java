package io.rowview.engine.testing;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.ColumnMapping.Origin;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.ArrowUtils;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Rows as batches of each class of vector, and batches as columns. */
public final class Batches {
  public enum Vectors {
    ON_HEAP,
    OFF_HEAP,
    ARROW,
    /** A class that no reader knows. */
    FOREIGN
  }

  private Batches() {}

  public static ColumnarBatch of(StructType schema, List<InternalRow> rows, Vectors kind) {
    if (kind == Vectors.ARROW) {
      return arrow(schema, rows);
    }
    int capacity = Math.max(1, rows.size());
    WritableColumnVector[] vectors =
        kind == Vectors.OFF_HEAP
            ? OffHeapColumnVector.allocateColumns(capacity, schema)
            : OnHeapColumnVector.allocateColumns(capacity, schema);
    RowToColumnConverter converter = new RowToColumnConverter(schema);
    rows.forEach(row -> converter.convert(row, vectors));
    ColumnVector[] columns = Arrays.copyOf(vectors, vectors.length, ColumnVector[].class);
    if (kind == Vectors.FOREIGN) {
      Arrays.setAll(columns, i -> new ForeignVector(vectors[i]));
    }
    return new ColumnarBatch(columns, rows.size());
  }

  public static Budget budget() {
    return Budget.ofTask(1);
  }

  public static ColumnVector[] vectorsOf(ColumnarBatch batch) {
    return IntStream.range(0, batch.numCols()).mapToObj(batch::column).toArray(ColumnVector[]::new);
  }

  public static BatchReader reader(StructType schema, VectorLayouts layouts) {
    return reader(schema, layouts, budget());
  }

  private static BatchReader reader(StructType schema, VectorLayouts layouts, Budget budget) {
    return new BatchReader(
        Shape.of(schema).orElseThrow(),
        new ColumnMapping(
            IntStream.range(0, schema.length())
                .mapToObj(i -> new Origin(i, schema.fields()[i].nullable(), false))
                .toList()),
        layouts,
        budget);
  }

  /** Hands rows to a sink through batches of random sizes, each freed before the next. */
  public static void feed(
      StructType schema,
      List<InternalRow> rows,
      RandomData data,
      VectorLayouts layouts,
      RowSink sink) {
    // With the small budget, windows shrink until some rows come as rows.
    BatchReader reader =
        reader(schema, layouts, data.random().nextInt(5) == 0 ? Budget.of(3000) : budget());
    int most = data.oneOf(3, 100, 4096);
    for (int from = 0; from < rows.size(); ) {
      int to =
          Math.min(
              rows.size(),
              from + 1 + data.random().nextInt(from < 50 ? most : Math.max(most, 400)));
      try (ColumnarBatch batch = of(schema, rows.subList(from, to), data.oneOf(Vectors.values()))) {
        reader.read(batch, sink);
      }
      from = to;
    }
  }

  /** Hands rows to a sink as the columns of one batch. */
  public static void feedAtOnce(StructType schema, List<InternalRow> rows, RowSink sink) {
    reader(schema, VectorLayouts.NONE).read(of(schema, rows, Vectors.ON_HEAP), sink);
  }

  /** A sink that adds each row, as an unsafe row made from a view, to a list. */
  public static RowSink collecting(StructType schema, List<InternalRow> rows) {
    UnsafeProjection projection = UnsafeProjection.create(schema);
    return new RowSink() {
      @Override
      public void write(InternalRow row) {
        rows.add(projection.apply(row).copy());
      }

      @Override
      public void write(Column[] columns, int from, int to) {
        IntStream.range(from, to).forEach(row -> write(new RowView().at(columns, row)));
      }
    };
  }

  private static ColumnarBatch arrow(StructType schema, List<InternalRow> rows) {
    BufferAllocator allocator = ArrowUtils.rootAllocator();
    VectorSchemaRoot root =
        VectorSchemaRoot.create(ArrowUtils.toArrowSchema(schema, "UTC", true, false), allocator);
    ArrowWriter writer = ArrowWriter.create(root);
    rows.forEach(writer::write);
    writer.finish();
    return new ColumnarBatch(
        root.getFieldVectors().stream().map(ArrowColumnVector::new).toArray(ColumnVector[]::new),
        rows.size());
  }
}
