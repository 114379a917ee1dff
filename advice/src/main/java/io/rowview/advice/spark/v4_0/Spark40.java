package io.rowview.advice.spark.v4_0;

import io.rowview.advice.spark.v3_5.Spark35;
import io.rowview.engine.host.Unchecked;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.types.StructType;
import scala.Function0;
import scala.util.Left;
import scala.util.Right;

/** Spark 4.0, and 4.1.2 to 4.2. */
public class Spark40 extends Spark35 {
  @Serves({Patch.VIEWS, Patch.GROUP, Patch.SPLICE})
  private static final HostField SOURCE =
      HostField.of(WholeStageCodegenEvaluatorFactory.class, "cleanedSourceOpt");

  @Serves(
      value = Patch.DELTA,
      kinds = {Patch.Kind.WRITE_PATH, Patch.Kind.ENCODER})
  private static final HostMethod ENRICH_ERROR =
      HostMethod.of(FileFormatDataWriter.class, "enrichWriteError");

  @Serves(Patch.PARQUET)
  private static final HostField SHREDDED_SCHEMA =
      HostField.of(
          "org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport",
          "shreddedSchema");

  /** Long code comes as a broadcast. */
  @Override
  public CodeAndComment codeOf(WholeStageCodegenEvaluatorFactory stage) {
    Object code = SOURCE.get(stage);
    return (CodeAndComment)
        (code instanceof Left<?, ?> shared
            ? ((Broadcast<?>) shared.value()).value()
            : ((Right<?, ?>) code).value());
  }

  @Override
  public Throwable errorOf(FileFormatDataWriter writer, String path, Throwable failure) {
    Function0<String> file = () -> path;
    Function0<Object> failing =
        () -> {
          throw Unchecked.rethrow(failure);
        };
    try {
      ENRICH_ERROR.run(writer, file, failing);
      return failure;
    } catch (Throwable enriched) {
      return enriched;
    }
  }

  @Override
  public Optional<StructType> shreddedSchemaOf(Object parquetWriteSupport) {
    return Optional.of((StructType) SHREDDED_SCHEMA.get(parquetWriteSupport));
  }
}
