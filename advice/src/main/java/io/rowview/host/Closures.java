package io.rowview.host;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.MapPartitionsRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Function1;
import scala.Function3;
import scala.collection.Iterator;

/** What the functions of Spark's physical operators have captured, seen from their RDDs. */
public final class Closures {
  private static final Field FUNCTION = Private.field(MapPartitionsRDD.class, "f");

  private static final ClassValue<List<Field>> CAPTURES =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return !type.isSynthetic() || !type.getName().startsWith("org.apache.spark.")
              ? List.of()
              : Arrays.stream(type.getDeclaredFields())
                  .filter(field -> !Modifier.isStatic(field.getModifiers()))
                  .map(field -> Private.field(type, field.getName()))
                  .toList();
        }
      };

  private Closures() {}

  /** The function that an operator of this class gave to {@code mapPartitionsInternal}. */
  public static Optional<Object> ofOperator(Object rdd, Class<?> operator) {
    if (rdd.getClass() != MapPartitionsRDD.class) {
      return Optional.empty();
    }
    return captured(Private.get(FUNCTION, rdd), Function1.class)
        .filter(function -> function.getClass().getName().startsWith(operator.getName() + "$$"))
        .map(Object.class::cast);
  }

  public static <T> Optional<T> captured(Object function, Class<T> type) {
    for (Field field : CAPTURES.get(function.getClass())) {
      if (type.isAssignableFrom(field.getType())) {
        return Optional.ofNullable(type.cast(Private.getNullable(field, function)));
      }
    }
    return Optional.empty();
  }

  public static RDD<?> parentOf(Object rdd) {
    return (RDD<?>) Private.get(rdd, "prev");
  }

  /** Each task has RDDs of its own, since they come with the task. */
  public static void replaceFunction(RDD<?> rdd, UnaryOperator<Iterator<InternalRow>> function) {
    Function3<Object, Object, Iterator<InternalRow>, Object> replacement =
        (context, partition, rows) -> function.apply(rows);
    Private.set(FUNCTION, rdd, replacement);
  }
}
