package io.rowview.advice.spark.version;

import io.rowview.plan.stage.StageInternals;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.types.StructType;

/** The private parts of Spark that differ between its generations. */
public interface SparkGeneration extends StageInternals {

  /** What a data writer throws when the writer of one of its files fails. */
  Throwable errorOf(FileFormatDataWriter writer, String path, Throwable failure);

  /** The schema with its variants shredded, in a generation that has variants. */
  Optional<StructType> shreddedSchemaOf(Object parquetWriteSupport);
}
