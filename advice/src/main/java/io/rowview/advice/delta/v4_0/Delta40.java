package io.rowview.advice.delta.v4_0;

import io.rowview.advice.delta.version.DeltaGeneration;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.stage.PlanNodes;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** Delta Lake 4.0, whose function captures the operator itself. */
public class Delta40 implements DeltaGeneration {
  @Override
  public List<Expression> checksOf(Object function) {
    return List.of(Closures.captured(function, Expression[].class).orElseThrow());
  }

  @Override
  public List<Attribute> inputOf(Object function) {
    return PlanNodes.output(Closures.captured(function, SparkPlan.class).orElseThrow());
  }
}
