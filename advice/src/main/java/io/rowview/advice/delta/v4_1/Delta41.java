package io.rowview.advice.delta.v4_1;

import io.rowview.advice.delta.v4_0.Delta40;
import io.rowview.engine.host.Seqs;
import io.rowview.plan.rdd.Closures;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;

/** Delta Lake 4.1 and later. */
public final class Delta41 extends Delta40 {
  @Override
  public List<Attribute> inputOf(Object function) {
    return Seqs.toList(
        Closures.captured(function, scala.collection.Seq.class).orElseThrow(), Attribute.class);
  }
}
