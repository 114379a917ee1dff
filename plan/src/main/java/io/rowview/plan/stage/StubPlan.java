package io.rowview.plan.stage;

import io.rowview.engine.host.Seqs;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A plan node whose {@code produce} needs no {@code SparkContext}, as that of Spark's nodes does.
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // Scala's erased overrides, as Java sees them.
final class StubPlan extends SparkPlan implements CodegenSupport, Scala212Plan {
  private final List<Attribute> output;

  private final BiFunction<CodegenContext, CodegenSupport, String> produce;

  StubPlan(List<Attribute> output, BiFunction<CodegenContext, CodegenSupport, String> produce) {

    this.output = output;

    this.produce = produce;
  }

  @Override
  public String produce(CodegenContext context, CodegenSupport parent) {
    return produce.apply(context, parent);
  }

  @Override
  public Seq<Attribute> output() {
    return (Seq<Attribute>) Seqs.of(output);
  }

  @Override
  public Seq<SparkPlan> children() {
    return (Seq<SparkPlan>) Seqs.of(List.of());
  }

  @Override
  public boolean needCopyResult() {
    return false;
  }

  @Override
  public int productArity() {
    return 0;
  }

  @Override
  public boolean canEqual(Object other) {
    return other == this;
  }

  @Override
  public Object productElement(int index) {
    throw new IndexOutOfBoundsException(index);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    throw new UnsupportedOperationException();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Seq<RDD<InternalRow>> inputRDDs() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String doProduce(CodegenContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CodegenSupport parent() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void parent_$eq(CodegenSupport parent) {
    throw new UnsupportedOperationException();
  }
}
