package io.rowview.plan.projection;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.StockSource;
import io.rowview.matrix.Patch;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarBatchRow;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of an operator that flattens batches, and copies each row with a projection, as those do
 * that take Arrow batches from Python. Spark's own iterators fetch and check each batch.
 */
@Serves(Patch.VIEWS)
public final class ProjectedBatches implements Source {
  /** Finding the memory of a batch's vectors takes as long as Spark does for so many rows. */
  private static final int FEWEST_ROWS = 128;

  private static final HostField VECTORS = HostField.of(ColumnarBatchRow.class, "columns");

  /** Scala's classes for these steps have no names. */
  private static final Class<?> MAPPED = some().map(unused()).getClass();

  private static final Class<?> FLATTENED = some().flatMap(unused()).getClass();

  private final Iterator<InternalRow> rows;
  private final Iterator<?> flattened;
  private final SplicedProjection projection;

  private ProjectedBatches(
      Iterator<InternalRow> rows, Iterator<?> flattened, SplicedProjection projection) {
    this.rows = rows;
    this.flattened = flattened;
    this.projection = projection;
  }

  public static Optional<Source> of(Iterator<InternalRow> rows) {
    if (rows.getClass() != MAPPED) {
      return Optional.empty();
    }
    return DynamicMembers.valuesOf(rows, SplicedProjection.class)
        .filter(SplicedProjection::copiesItsInput)
        .findFirst()
        .flatMap(
            projection ->
                DynamicMembers.valuesOf(rows, FLATTENED)
                    .findFirst()
                    .map(input -> new ProjectedBatches(rows, (Iterator<?>) input, projection)));
  }

  @Override
  public Iterator<InternalRow> rows() {
    return rows;
  }

  @Override
  public boolean mayGiveColumns() {
    return true;
  }

  @Override
  public void drain(ReadRequest request) {
    StructType schema = Expressions.schemaOf(projection.input());
    if (!request.takesColumns() || !DataType.equalsStructurally(schema, request.schema(), true)) {
      new StockSource(rows).drain(request);
      return;
    }
    ColumnMapping mapping =
        new ColumnMapping(
            IntStream.range(0, schema.length())
                .mapToObj(i -> new ColumnMapping.Origin(i, schema.fields()[i].nullable(), false))
                .toList());
    BatchReader reader =
        new BatchReader(
            request.row(), mapping, new KnownVectors(request.task()), request.task().budget());
    request.inColumns(
        sink -> {
          while (flattened.hasNext()) {
            InternalRow first = (InternalRow) flattened.next();
            ColumnarBatch batch = batchBegunBy(first);
            if (batch == null) {
              request.write(projection.apply(first));
            } else if (batch.numRows() < FEWEST_ROWS) {
              batch.rowIterator().forEachRemaining(row -> request.write(projection.apply(row)));
            } else {
              try {
                request
                    .stockRows()
                    .ifPresent(
                        consumer ->
                            batch
                                .rowIterator()
                                .forEachRemaining(row -> consumer.accept(projection.apply(row))));
              } finally {
                reader.read(batch, sink);
              }
            }
          }
        });
  }

  /** If there is one, Spark's iterator over its rows has been run to its end. */
  private @Nullable ColumnarBatch batchBegunBy(InternalRow row) {
    if (!(row instanceof ColumnarBatchRow first)
        || first.rowId != 0
        || !(DynamicMembers.field(flattened, "cur").orElse(null) instanceof Iterator<?> rest)
        || DynamicMembers.valuesOf(rest).stream()
            .noneMatch(inner -> inner.getClass().getEnclosingClass() == ColumnarBatch.class)) {
      return null;
    }
    while (rest.hasNext()) {
      rest.next();
    }
    return new ColumnarBatch((ColumnVector[]) VECTORS.get(first), first.rowId + 1);
  }

  /** A lambda for {@code flatMap} would name a class that Scala 2.12 lacks. */
  private static <T> Function1<Object, T> unused() {
    return element -> {
      throw new IllegalStateException("an empty iterator has given " + element);
    };
  }

  private static Iterator<Object> some() {
    return new AbstractIterator<>() {
      @Override
      public boolean hasNext() {
        return false;
      }

      @Override
      public Object next() {
        throw new NoSuchElementException();
      }
    };
  }
}
