package io.rowview.advice.delta.v3_2;

import io.rowview.advice.delta.version.DeltaGeneration;
import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Delta Lake 3.2 and 3.3, whose checks come in a logical plan. */
public final class Delta32 implements DeltaGeneration {
  @Serves(Patch.DELTA)
  private static final HostMethod EXPRESSIONS = HostMethod.of(QueryPlan.class, "expressions");

  @Override
  public List<Expression> checksOf(Object function) {
    return Seqs.toList(
        EXPRESSIONS.call(Closures.captured(function, LogicalPlan.class).orElseThrow()),
        Expression.class);
  }

  @Override
  public List<Attribute> inputOf(Object function) {
    return Seqs.toList(
        Closures.captured(function, scala.collection.Seq.class).orElseThrow(), Attribute.class);
  }
}
