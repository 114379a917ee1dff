package io.rowview.plan.scan;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.plan.rdd.Closures;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * A cached table that Spark asks for rows, as it does with any column that is not a number. It
 * holds columns.
 */
record CachedScan(Shape row, List<Integer> columns) {

  /** Nothing for a table without a flat column, which has no vector to give. */
  static Optional<Scanner> of(RDD<?> rdd) {
    Optional<Object> function = Closures.ofOperator(rdd, DefaultCachedBatchSerializer.class);
    Optional<Shape> row =
        function
            .flatMap(found -> Closures.captured(found, DataType[].class))
            .flatMap(types -> Shape.of(schemaOf(types)))
            .filter(
                shape ->
                    shape.children().stream().anyMatch(CachedBatch::isFlat)
                        && shape.children().stream().allMatch(CachedScan::isReadable));
    Optional<List<Integer>> columns =
        function
            .flatMap(found -> Closures.captured(found, scala.collection.Seq.class))
            .map(seq -> Seqs.toList(seq, Integer.class));
    if (row.isEmpty() || columns.isEmpty()) {
      return Optional.empty();
    }
    CachedScan scan = new CachedScan(row.get(), columns.get());
    var stock = Closures.functionOf(rdd);
    // Spark has counted each batch's rows already.
    return Optional.of(
        (partition, input) ->
            new BatchScan(
                    listened ->
                        scan.elementsOf(input, listened, () -> stock.apply(partition, input)),
                    (StructType) scan.row.type(),
                    rows -> {})
                .withVectorsFor(field -> CachedBatch.isFlat(scan.row.child(field))));
  }

  private static StructType schemaOf(DataType[] types) {
    return new StructType(
        Arrays.stream(types)
            .map(type -> new StructField("column", type, true, Metadata.empty()))
            .toArray(StructField[]::new));
  }

  private static boolean isReadable(Shape field) {
    return CachedBatch.isFlat(field) || field.kind() == Kind.STRUCT || field.hasElements();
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
        return rows == null
            ? CachedBatch.decode((DefaultCachedBatch) cached.next(), row, columns)
            : rows.next();
      }
    };
  }
}
