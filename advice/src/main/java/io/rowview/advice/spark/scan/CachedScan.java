package io.rowview.advice.spark.scan;

import io.rowview.advice.spark.rdd.Closures;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.execution.columnar.ColumnAccessor;
import org.apache.spark.sql.execution.columnar.ColumnAccessor$;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * A cached table that Spark asks for rows, as it does with any column that is not a number. It
 * holds columns.
 */
final class CachedScan {
  private final DataType[] types;
  private final List<Integer> columns;

  private CachedScan(DataType[] types, List<Integer> columns) {
    this.types = types;
    this.columns = columns;
  }

  /** Nested values are cached as parts of rows, so a table with any keeps its rows. */
  static Optional<BiFunction<Integer, Iterator<InternalRow>, BatchScan>> of(RDD<?> rdd) {
    Optional<Object> function = Closures.ofOperator(rdd, DefaultCachedBatchSerializer.class);
    Optional<DataType[]> types =
        function
            .flatMap(found -> Closures.captured(found, DataType[].class))
            .filter(all -> Arrays.stream(all).allMatch(CachedScan::isFlat));
    Optional<List<Integer>> columns =
        function
            .flatMap(found -> Closures.captured(found, scala.collection.Seq.class))
            .map(seq -> Seqs.toList(seq, Integer.class));
    if (types.isEmpty() || columns.isEmpty()) {
      return Optional.empty();
    }
    StructType schema =
        new StructType(
            Arrays.stream(types.get())
                .map(type -> new StructField("column", type, true, Metadata.empty()))
                .toArray(StructField[]::new));
    CachedScan scan = new CachedScan(types.get(), columns.get());
    var stock = Closures.functionOf(rdd);
    // Spark has counted each batch's rows already.
    return Optional.of(
        (partition, input) ->
            new BatchScan(
                listened -> scan.elementsOf(input, listened, () -> stock.apply(partition, input)),
                schema,
                rows -> {}));
  }

  /**
   * Spark is quicker at making rows, so it gets the rest back if nobody has asked for columns by
   * the second batch.
   */
  private Iterator<Object> elementsOf(
      Iterator<?> cached, BooleanSupplier listened, Supplier<Iterator<InternalRow>> stock) {
    return new AbstractIterator<>() {
      private boolean begun;
      private @Nullable Iterator<InternalRow> rows;

      @Override
      public boolean hasNext() {
        if (rows == null && begun && !listened.getAsBoolean()) {
          rows = stock.get();
        }
        return rows == null ? cached.hasNext() : rows.hasNext();
      }

      @Override
      public Object next() {
        begun = true;
        return rows == null ? decode(cached.next()) : rows.next();
      }
    };
  }

  private static boolean isFlat(DataType type) {
    return Shape.kind(type)
        .filter(kind -> kind.isFixed() || kind == Kind.BYTES || kind == Kind.WIDE_DECIMAL)
        .isPresent();
  }

  private ColumnarBatch decode(Object element) {
    DefaultCachedBatch cached = (DefaultCachedBatch) element;
    int rows = cached.numRows();
    WritableColumnVector[] vectors = new WritableColumnVector[types.length];
    for (int i = 0; i < types.length; i++) {
      vectors[i] = new OnHeapColumnVector(rows, types[i]);
      byte[] bytes = cached.buffers()[columns.get(i)];
      extract(ColumnAccessor$.MODULE$.apply(types[i], ByteBuffer.wrap(bytes)), vectors[i], rows);
    }
    return new ColumnarBatch(vectors, rows);
  }

  /**
   * These are the accessors that Spark's rows are filled by. Its bulk decoders are other code, and
   * only for numbers.
   */
  private static void extract(ColumnAccessor accessor, WritableColumnVector vector, int rows) {
    DataType type = vector.dataType();
    Kind kind = Shape.kind(type).orElseThrow();
    SpecificInternalRow value = new SpecificInternalRow(new StructType().add("value", type));
    for (int row = 0; row < rows; row++) {
      accessor.extractTo(value, 0);
      switch (value.isNullAt(0) ? Kind.NULL : kind) {
        case BOOLEAN -> vector.putBoolean(row, value.getBoolean(0));
        case BYTE -> vector.putByte(row, value.getByte(0));
        case SHORT -> vector.putShort(row, value.getShort(0));
        case INT -> vector.putInt(row, value.getInt(0));
        case LONG -> vector.putLong(row, value.getLong(0));
        case FLOAT -> vector.putFloat(row, value.getFloat(0));
        case DOUBLE -> vector.putDouble(row, value.getDouble(0));
        case DECIMAL, WIDE_DECIMAL ->
            vector.putDecimal(row, (Decimal) value.get(0, type), ((DecimalType) type).precision());
        case BYTES ->
            vector.putByteArray(
                row,
                value.get(0, type) instanceof UTF8String text
                    ? text.getBytes()
                    : value.getBinary(0));
        default -> vector.putNull(row);
      }
    }
  }
}
