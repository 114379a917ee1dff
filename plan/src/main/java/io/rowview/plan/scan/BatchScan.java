package io.rowview.plan.scan;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.source.SourceDecorators;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * A scan's rows, as stock builds them, from batches. Once it is narrowed, only some fields of a row
 * are filled, and a listener hears before each batch is given up.
 */
final class BatchScan extends AbstractIterator<InternalRow> {
  private final Iterator<?> input;
  private final StructType schema;
  private final LongConsumer counter;
  private final ColumnarBatch none = new ColumnarBatch(new ColumnVector[0], 0);
  private ColumnarBatch batch = none;
  private ColumnVector[] vectors = {};
  private int next;
  private long singleRows;
  private boolean listened;
  private @Nullable InternalRow single;
  private @Nullable UnsafeProjection whole;

  private UnaryOperator<InternalRow> builder = this::buildWhole;
  private Runnable beforeNextBatch = () -> {};
  private IntPredicate inVectors = field -> true;

  /**
   * Makes a scan that has read nothing.
   *
   * @param inputOf is told whether anyone listens yet. It has batches, or rows where a reader makes
   *     none.
   * @param counter is told of the rows that are handed on
   */
  BatchScan(
      Function<BooleanSupplier, Iterator<?>> inputOf, StructType schema, LongConsumer counter) {
    this.input = inputOf.apply(() -> listened);
    this.schema = schema;
    this.counter = counter;
  }

  /** The other fields are given only by a batch's rows. */
  BatchScan withVectorsFor(IntPredicate fields) {
    inVectors = fields;
    return this;
  }

  boolean hasVectorFor(int field) {
    return inVectors.test(field);
  }

  StructType schema() {
    return schema;
  }

  @Override
  public boolean hasNext() {
    while (single == null && next == batch.numRows()) {
      beforeNextBatch.run();
      batch = none;
      next = 0;
      if (!input.hasNext()) {
        return false;
      }
      Object element = input.next();
      if (element instanceof ColumnarBatch found) {
        batch = found;
        vectors =
            IntStream.range(0, found.numCols())
                .mapToObj(found::column)
                .toArray(ColumnVector[]::new);
      } else {
        single = (InternalRow) element;
        singleRows++;
      }
    }
    return true;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    counter.accept(1);
    InternalRow row = single;
    single = null;
    return row == null
        ? builder.apply(batch.getRow(next++))
        : row instanceof UnsafeRow ? row : buildWhole(row);
  }

  /** Where the last row lies in its batch; -1 if it came as a row. */
  int position() {
    return next - 1;
  }

  ColumnVector[] vectors() {
    return vectors;
  }

  /** Skips the rest of the batch, and returns where that ends. */
  int skipBatch() {
    counter.accept(batch.numRows() - next);
    next = batch.numRows();
    return next;
  }

  /** Builds rows of the batch without moving on. */
  void showBatchFrom(int position, Consumer<InternalRow> consumer) {
    IntStream.range(position, batch.numRows())
        .mapToObj(batch::getRow)
        .map(this::buildWhole)
        .forEach(consumer);
  }

  void onNextBatch(Runnable listener) {
    beforeNextBatch = listener;
    listened = true;
  }

  long singleRows() {
    return singleRows;
  }

  int rowsInBatch() {
    return batch.numRows();
  }

  /** The other fields that have vectors become null, if they can. */
  void narrowTo(IntPredicate needed, SourceDecorators decorators, Supplier<Set<Integer>> lookedAt) {
    // The operators above would fail on a null where the schema allows none.
    IntPredicate kept =
        needed.or(inVectors.negate()).or(field -> !schema.fields()[field].nullable());
    builder = decorators.narrowing(schema, projection(kept)::apply, this::buildWhole, lookedAt);
  }

  private InternalRow buildWhole(InternalRow row) {

    if (whole == null) {
      whole = projection(field -> true);
    }
    return whole.apply(row);
  }

  private UnsafeProjection projection(IntPredicate kept) {
    StructField[] fields = schema.fields();
    return Expressions.projection(
        IntStream.range(0, fields.length)
            .<Expression>mapToObj(
                i -> {
                  DataType type = fields[i].dataType();
                  return kept.test(i)
                      ? new BoundReference(i, type, fields[i].nullable())
                      : new Literal(null, type);
                })
            .toList());
  }
}
