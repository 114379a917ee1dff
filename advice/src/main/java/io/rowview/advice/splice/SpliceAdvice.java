package io.rowview.advice.splice;

import static io.rowview.matrix.Patch.SPLICE;
import static io.rowview.matrix.Patch.VIEWS;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import java.util.List;

/** The hooks on the making of a stage's iterator, and of a projection. */
public final class SpliceAdvice implements AdvicePackage {
  /** Enough rows for a stage to be rewritten. */
  private static final String MANY = "(select flat.*, copy.id copy from flat, range(4) copy)";

  private static final String MANY_NESTED =
      "(select nested.*, copy.id copy from nested, range(7) copy)";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(SpliceGate.class, SpliceEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            "org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory$WholeStageCodegenPartitionEvaluator",
            "eval",
            SpliceHooks.Stage.class,
            SPLICE),
        new Hook(
            "org.apache.spark.sql.catalyst.expressions.UnsafeProjection$",
            "create",
            SpliceHooks.Projection.class,
            SPLICE),
        new Hook(
            "org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection$",
            "generate",
            SpliceHooks.Generation.class,
            SPLICE));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return List.of(
        splice(
                "inner",
                "select /*+ merge(a) */ a.*, b.many b_many, b.bin b_bin from "
                    + MANY
                    + " a join flat b using (id)")
            .andVerified(),
        splice(
            "outer",
            "select /*+ merge(a) */ a.*, b.few b_few, b.d38 b_d38 from "
                + MANY
                + " a full join (select * from flat where part = 1) b on a.id = b.id + 5"),
        splice(
                "window",
                "select * from (select *, row_number() over (partition by id order by copy) n from "
                    + MANY_NESTED
                    + ") where n > 1")
            .andVerified(),
        splice("sorter", "select * from flat sort by i64, id").allowing(VIEWS).andVerified());
  }

  private static CertifyCase splice(String name, String query) {
    return new CertifyCase("splice-" + name, "parquet", query)
        .setting("shuffle.partitions", 1)
        .blaming(SPLICE)
        .runWith(SPLICE);
  }
}
