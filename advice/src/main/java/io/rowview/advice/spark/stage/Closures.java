package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.HostField;
import io.rowview.advice.reflect.Serves;
import io.rowview.advice.reflect.Unlisted;
import io.rowview.matrix.Patch;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.MapPartitionsRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Function1;
import scala.Function3;
import scala.collection.Iterator;

/** What the functions of Spark's physical operators have captured, seen from their RDDs. */
@Serves(Patch.GROUP)
public final class Closures {
  private static final HostField FUNCTION = HostField.of(MapPartitionsRDD.class, "f");
  private static final HostField PARENT = HostField.of(MapPartitionsRDD.class, "prev");

  private Closures() {}

  /** The function that an operator of this class gave to {@code mapPartitionsInternal}. */
  public static Optional<Object> ofOperator(Object rdd, Class<?> operator) {
    if (rdd.getClass() != MapPartitionsRDD.class) {
      return Optional.empty();
    }
    return captured(FUNCTION.get(rdd), Function1.class)
        .filter(function -> function.getClass().getName().startsWith(operator.getName() + "$$"))
        .map(Object.class::cast);
  }

  public static <T> Optional<T> captured(Object function, Class<T> type) {
    return Unlisted.captured(function, type);
  }

  public static RDD<?> parentOf(Object rdd) {
    return (RDD<?>) PARENT.get(rdd);
  }

  /** Each task has RDDs of its own, since they come with the task. */
  static void replaceFunction(RDD<?> rdd, UnaryOperator<Iterator<InternalRow>> function) {
    Function3<Object, Object, Iterator<InternalRow>, Object> replacement =
        (context, partition, rows) -> function.apply(rows);
    FUNCTION.set(rdd, replacement);
  }
}
