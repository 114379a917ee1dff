package io.rowview.plan.rdd;

import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.MapPartitionsRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Function1;
import scala.Function2;
import scala.Function3;
import scala.collection.Iterator;

/** What the functions of Spark's physical operators have captured, seen from their RDDs. */
@Serves({Patch.GROUP, Patch.VIEWS, Patch.PARSE, Patch.SHUFFLE})
public final class Closures {
  private static final HostField FUNCTION = HostField.of(MapPartitionsRDD.class, "f");
  private static final HostField PARENT = HostField.of(MapPartitionsRDD.class, "prev");

  private static final int LONGEST_CHAIN = 4;

  private Closures() {}

  /**
   * The function that an operator of this class gave to {@code mapPartitionsInternal}, with or
   * without an index.
   */
  public static Optional<Object> ofOperator(Object rdd, Class<?> operator) {
    if (rdd.getClass() != MapPartitionsRDD.class) {
      return Optional.empty();
    }
    Object outer = FUNCTION.get(rdd);
    return captured(outer, Function1.class)
        .map(Object.class::cast)
        .or(() -> captured(outer, Function2.class))
        .filter(function -> function.getClass().getName().startsWith(operator.getName() + "$$"));
  }

  /** What such an operator's function has captured, unless the RDD's rows are kept for others. */
  public static <T> Optional<T> capturedBy(RDD<?> rdd, Class<?> operator, Class<T> type) {
    return ofOperator(rdd, operator)
        .filter(unused -> !isKept(rdd))
        .flatMap(function -> captured(function, type));
  }

  /** The rows of a persisted RDD are stored for others. */
  public static boolean isKept(RDD<?> rdd) {
    return rdd.getStorageLevel().isValid();
  }

  public static <T> Optional<T> captured(Object function, Class<T> type) {
    return DynamicMembers.captured(function, type);
  }

  /** The first object of a type that a chain of Scala's iterators and functions leads to. */
  public static <T> Optional<T> behind(Object start, Class<T> type) {
    List<Object> level = List.of(start);
    for (int depth = 0; depth < LONGEST_CHAIN; depth++) {
      List<Object> held =
          level.stream().flatMap(link -> DynamicMembers.valuesOf(link).stream()).toList();
      Optional<T> found = held.stream().filter(type::isInstance).map(type::cast).findFirst();
      if (found.isPresent()) {
        return found;
      }
      level =
          held.stream()
              .filter(link -> link instanceof Iterator || link instanceof Function1)
              .toList();
    }
    return Optional.empty();
  }

  public static RDD<?> parentOf(Object rdd) {
    return (RDD<?>) PARENT.get(rdd);
  }

  /** What the RDD does to a partition's rows, in the task on this thread. */
  @SuppressWarnings("unchecked") // Its rows are those of a physical operator.
  public static BiFunction<Integer, Iterator<InternalRow>, Iterator<InternalRow>> functionOf(
      RDD<?> rdd) {
    var function =
        (Function3<Object, Object, Iterator<InternalRow>, Iterator<InternalRow>>) FUNCTION.get(rdd);
    return (partition, rows) -> function.apply(TaskContext.get(), partition, rows);
  }

  /** Each task has RDDs of its own, since they come with the task. */
  public static void replaceFunction(
      RDD<?> rdd, BiFunction<Integer, Iterator<InternalRow>, Iterator<?>> function) {
    Function3<Object, Object, Iterator<InternalRow>, Object> replacement =
        (context, partition, rows) -> function.apply((Integer) partition, rows);
    FUNCTION.set(rdd, replacement);
  }
}
