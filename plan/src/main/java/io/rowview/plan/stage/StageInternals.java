package io.rowview.plan.stage;

import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;

/** The private parts of a generated stage that differ between generations of Spark. */
public interface StageInternals {
  /** The code that a stage's iterator was compiled from. */
  CodeAndComment codeOf(WholeStageCodegenEvaluatorFactory stage);

  /** Compiles as Spark does, but leaves the class out of Spark's cache. */
  GeneratedClass compileUncached(CodeAndComment code);

  /** The sorter that a sort has made for the task on this thread. */
  UnsafeExternalRowSorter sorterOf(SortExec sort);
}
