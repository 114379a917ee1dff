package io.rowview.advice.spark.version;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.types.StructType;

/** The private parts of Spark that differ between its generations. */
public interface SparkGeneration {
  /** The code that a stage's iterator was compiled from. */
  CodeAndComment codeOf(WholeStageCodegenEvaluatorFactory stage);

  /** Compiles as Spark does, but leaves the class out of Spark's cache. */
  GeneratedClass compileUncached(CodeAndComment code);

  /** The sorter that a sort has made for the task on this thread. */
  UnsafeExternalRowSorter sorterOf(SortExec sort);

  /** What a data writer throws when the writer of one of its files fails. */
  Throwable errorOf(FileFormatDataWriter writer, String path, Throwable failure);

  /** The schema with its variants shredded, in a generation that has variants. */
  Optional<StructType> shreddedSchemaOf(Object parquetWriteSupport);
}
