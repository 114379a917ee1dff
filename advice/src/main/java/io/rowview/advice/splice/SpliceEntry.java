package io.rowview.advice.splice;

import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.projection.RecentProjections;
import io.rowview.plan.projection.SplicedProjection;
import io.rowview.plan.stage.RowStages;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** Has rows spliced, in any task that may use the patch. */
public record SpliceEntry(RunningSpark spark) implements SpliceGate {
  private static final RecentProjections PROJECTIONS = new RecentProjections();

  @Override
  @SuppressWarnings("unchecked") // The advice passes Spark's own result.
  public Object stageMade(Object rows) {
    return new RowStages(spark.stages(), () -> served().map(spark::sourcesOf))
        .of((Iterator<InternalRow>) rows);
  }

  @Override
  public Object projectionMade(Object projection, Object fields, Object input) {
    List<Expression> named = Seqs.toList(fields, Expression.class);
    return (SplicedProjection.serves(named) ? served() : Optional.<Task>empty())
        .<Object>map(
            task ->
                new SplicedProjection(
                    (UnsafeProjection) projection,
                    named,
                    Seqs.toList(input, Attribute.class),
                    task,
                    spark.decoratorsOf(task).spliceWatcher()))
        .orElse(projection);
  }

  @Override
  public @Nullable Object knownProjection(Object fields) {
    return reusable(fields).flatMap(PROJECTIONS::another).orElse(null);
  }

  @Override
  public Object projectionGenerated(Object projection, Object fields) {
    reusable(fields).ifPresent(bound -> PROJECTIONS.remember(bound, projection));
    return projection;
  }

  private Optional<List<Expression>> reusable(Object fields) {
    return Optional.of(Seqs.toList(fields, Expression.class))
        .filter(bound -> RecentProjections.serves(bound) && served().isPresent());
  }

  private Optional<Task> served() {
    return spark.tasks().current().filter(task -> task.allows(Patch.SPLICE));
  }
}
