package io.rowview.plan.rdd;

import io.rowview.engine.column.Shape;
import io.rowview.engine.plan.ReadRequest;
import java.util.Optional;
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
public final class OperatorRows extends AbstractIterator<InternalRow> {
  /** A way to do the operator's work on columns too. */
  @FunctionalInterface
  public interface Shortcut {
    /**
     * The pass over the operator's input that serves this pass over its output, if there can be
     * one.
     *
     * @param operator the operator's own code, for one row
     */
    Optional<ReadRequest> beneath(ReadRequest reading, UnaryOperator<InternalRow> operator);
  }

  private final Iterator<InternalRow> input;
  private final Iterator<InternalRow> rows;
  private final Shortcut shortcut;
  private @Nullable InternalRow pushed;

  private OperatorRows(
      Iterator<InternalRow> input,
      UnaryOperator<Iterator<InternalRow>> function,
      Shortcut shortcut) {
    this.input = input;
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

  /** From now on the operator's RDD gives such rows, made from a stand-in for its input. */
  public static void install(
      RDD<?> rdd, Shortcut shortcut, UnaryOperator<Iterator<InternalRow>> standIn) {
    var function = Closures.functionOf(rdd);
    Closures.replaceFunction(
        rdd,
        (partition, input) ->
            new OperatorRows(
                standIn.apply(input), rows -> function.apply(partition, rows), shortcut));
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public InternalRow next() {
    return rows.next();
  }

  public Iterator<InternalRow> input() {
    return input;
  }

  /** Only types with a shape can take the shortcut. */
  public Optional<ReadRequest> beneath(ReadRequest reading) {
    return Shape.obstacle(reading.schema()).isPresent()
        ? Optional.empty()
        : shortcut.beneath(
            reading,
            row -> {
              pushed = row;
              return rows.next();
            });
  }
}
