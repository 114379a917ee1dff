package io.rowview.plan.stage;

import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Seq;

/** A plan node's methods as Scala 2.12 declares them. For these, javac adds bridges. */
interface Scala212Plan {
  Seq<Attribute> output();

  Seq<SparkPlan> children();
}
