package io.rowview.plan.rdd;

import io.rowview.engine.column.Shape;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceRows;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of an operator without generated code, which makes one row of each that it is given.
 * They are the operator's own, unless its shortcut is taken.
 */
public final class OperatorRows implements Source {
  /** A way to do the operator's work on columns too. */
  @FunctionalInterface
  public interface Shortcut {
    /**
     * The request for the operator's input that serves this one for its output, if there can be
     * one.
     *
     * @param operator the operator's own code, for one row
     */
    Optional<ReadRequest> beneath(ReadRequest request, UnaryOperator<InternalRow> operator);
  }

  private final Source source;
  private final Iterator<InternalRow> rows;
  private final Shortcut shortcut;
  private @Nullable InternalRow pushed;

  private OperatorRows(
      Source source, UnaryOperator<Iterator<InternalRow>> function, Shortcut shortcut) {
    this.source = source;
    Iterator<InternalRow> input = source.rows();
    this.shortcut = shortcut;
    this.rows =
        function.apply(
            new AbstractIterator<>() {
              @Override
              public boolean hasNext() {
                return pushed != null || input.hasNext();
              }

              @Override
              public InternalRow next() {
                InternalRow row = pushed;
                pushed = null;
                return row == null ? input.next() : row;
              }
            });
  }

  /**
   * From now on the operator's RDD gives such rows, made of the source that is found for its input.
   */
  public static void install(
      RDD<?> rdd, Shortcut shortcut, Function<Iterator<InternalRow>, Source> finder) {
    var function = Closures.functionOf(rdd);
    Closures.replaceFunction(
        rdd,
        (partition, input) ->
            new SourceRows(
                new OperatorRows(
                    finder.apply(input), rows -> function.apply(partition, rows), shortcut)));
  }

  @Override
  public Iterator<InternalRow> rows() {
    return rows;
  }

  @Override
  public boolean mayGiveColumns() {
    return source.mayGiveColumns();
  }

  @Override
  public void drain(ReadRequest request) {
    beneath(request).ifPresentOrElse(source::drain, () -> request.writeAll(rows));
  }

  /** Only types with a shape can take the shortcut. */
  private Optional<ReadRequest> beneath(ReadRequest request) {
    return Shape.obstacle(request.schema()).isPresent()
        ? Optional.empty()
        : shortcut.beneath(
            request,
            row -> {
              pushed = row;
              return rows.next();
            });
  }
}
