package io.rowview.plan.scan;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.PrunedRow;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.execution.columnar.ColumnAccessor;
import org.apache.spark.sql.execution.columnar.ColumnAccessor$;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A batch of a cached table. Its flat columns are decoded into vectors. A nested value is cached as
 * a part of an unsafe row, and stays one: it has no vector, and only {@link #getRow} gives it.
 */
final class CachedBatch extends ColumnarBatch {
  private final ColumnAccessor[] nested;
  private final SpecificInternalRow nestedValues;
  private final JoinedRow joined = new JoinedRow();
  private final PrunedRow inOrder;
  private int extracted;

  private CachedBatch(ColumnVector[] vectors, int rows, Shape shape, ColumnAccessor[] accessors) {
    super(vectors, rows);
    int[] ordinals = IntStream.range(0, vectors.length).toArray();
    int[] others = IntStream.of(ordinals).filter(i -> vectors[i] == null).toArray();
    nested = IntStream.of(others).mapToObj(i -> accessors[i]).toArray(ColumnAccessor[]::new);
    nestedValues = new SpecificInternalRow((StructType) shape.select(others).type());
    for (int i = 0; i < others.length; i++) {
      ordinals[others[i]] = vectors.length + i;
    }
    inOrder = new PrunedRow(shape, ordinals);
  }

  /** The columns are the places of the row's fields among the cached ones. */
  static CachedBatch decode(DefaultCachedBatch cached, Shape row, List<Integer> columns) {
    ColumnVector[] vectors = new ColumnVector[columns.size()];
    ColumnAccessor[] accessors = new ColumnAccessor[vectors.length];
    for (int i = 0; i < vectors.length; i++) {
      Shape field = row.child(i);
      accessors[i] =
          ColumnAccessor$.MODULE$.apply(
              field.type(), ByteBuffer.wrap(cached.buffers()[columns.get(i)]));
      if (isFlat(field)) {
        vectors[i] = extract(accessors[i], field, cached.numRows());
      }
    }
    return new CachedBatch(vectors, cached.numRows(), row, accessors);
  }

  static boolean isFlat(Shape field) {
    return field.kind().isFixed()
        || field.kind() == Kind.BYTES
        || field.kind() == Kind.WIDE_DECIMAL;
  }

  /** Rows must be asked for in their order. */
  @Override
  public InternalRow getRow(int position) {
    if (nested.length == 0) {
      return super.getRow(position);
    }
    for (; extracted <= position; extracted++) {
      for (int i = 0; i < nested.length; i++) {
        nested[i].extractTo(nestedValues, i);
      }
    }
    return inOrder.of(joined.apply(super.getRow(position), nestedValues));
  }

  /**
   * These are the accessors that Spark's rows are filled by. Its bulk decoders are other code, and
   * only for numbers.
   */
  private static ColumnVector extract(ColumnAccessor accessor, Shape field, int rows) {
    DataType type = field.type();
    WritableColumnVector vector = new OnHeapColumnVector(rows, type);
    SpecificInternalRow value = new SpecificInternalRow(new StructType().add("value", type));
    for (int row = 0; row < rows; row++) {
      accessor.extractTo(value, 0);
      switch (value.isNullAt(0) ? Kind.NULL : field.kind()) {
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
    return vector;
  }
}
