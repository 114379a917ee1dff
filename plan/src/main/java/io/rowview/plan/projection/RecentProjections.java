package io.rowview.plan.projection;

import io.rowview.engine.memory.RecentlyUsed;
import io.rowview.reflect.DynamicMembers;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.types.UserDefinedType;

/**
 * The classes that Spark has generated for projections that only choose fields. Spark keeps them
 * too, but by their source, which each task writes anew, however few rows it has.
 */
public final class RecentProjections {
  private static final int MOST_KEPT = 100;

  /** A class refers to its session's class loader, so it lives only while Spark has it. */
  private final RecentlyUsed<List<Expression>, AtomicReference<WeakReference<GeneratedClass>>>
      classes = new RecentlyUsed<>();

  /** The code for such fields depends on nothing but their places and types. */
  public static boolean serves(List<Expression> bound) {
    return bound.stream()
        .allMatch(
            field ->
                field instanceof BoundReference
                    && !field.dataType().existsRecursively(UserDefinedType.class::isInstance));
  }

  /** A new projection, with a buffer of its own. The fields must be {@linkplain #serves served}. */
  public Optional<Object> another(List<Expression> bound) {
    return Optional.ofNullable(placeOf(bound).get())
        .map(WeakReference::get)
        .map(generated -> generated.generate(new Object[0]));
  }

  public void remember(List<Expression> bound, Object projection) {
    if (DynamicMembers.field(projection, "references").orElse(null) instanceof Object[] objects
        && objects.length == 0
        && DynamicMembers.outerOf(projection).orElse(null) instanceof GeneratedClass generated) {
      placeOf(bound).set(new WeakReference<>(generated));
    }
  }

  private AtomicReference<WeakReference<GeneratedClass>> placeOf(List<Expression> bound) {
    return classes.get(bound, unused -> new AtomicReference<>(), MOST_KEPT);
  }
}
