package io.rowview.advice.spark.v3_5;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Spark 3.5. */
public class Spark35 implements SparkGeneration {
  @Serves({Patch.VIEWS, Patch.GROUP, Patch.SPLICE})
  private static final HostField SOURCE =
      HostField.of(WholeStageCodegenEvaluatorFactory.class, "cleanedSource");

  @Serves({Patch.VIEWS, Patch.SPLICE})
  private static final HostMethod COMPILE = HostMethod.of(CodeGenerator$.class, "doCompile");

  @Serves(Patch.GROUP)
  protected static final HostField ROW_SORTER = HostField.of(SortExec.class, "rowSorter");

  @Override
  public CodeAndComment codeOf(WholeStageCodegenEvaluatorFactory stage) {
    return (CodeAndComment) SOURCE.get(stage);
  }

  @Override
  public GeneratedClass compileUncached(CodeAndComment code) {
    return (GeneratedClass) ((Tuple2<?, ?>) COMPILE.call(CodeGenerator$.MODULE$, code))._1();
  }

  @Override
  public UnsafeExternalRowSorter sorterOf(SortExec sort) {
    return (UnsafeExternalRowSorter) ROW_SORTER.get(sort);
  }

  /** The data writer's caller wraps every error alike. */
  @Override
  public Throwable errorOf(FileFormatDataWriter writer, String path, Throwable failure) {
    return failure;
  }

  @Override
  public Optional<StructType> shreddedSchemaOf(Object parquetWriteSupport) {
    return Optional.empty();
  }
}
