package io.rowview.advice.avro;

import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import java.util.Optional;
import org.apache.spark.sql.avro.AvroOutputWriter;
import org.apache.spark.sql.avro.AvroOutputWriterFactory;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;

/** Spark's Avro format. */
final class AvroFormat implements EncodedFormat {
  @Override
  public Patch patch() {
    return Patch.AVRO;
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return factory.getClass() == AvroOutputWriterFactory.class;
  }

  @Override
  public boolean isWrittenBy(OutputWriter writer) {
    return writer.getClass() == AvroOutputWriter.class;
  }

  @Override
  public StockFile fileOf(Task task, OutputWriter writer, Object[] arguments) {
    return new SparkAvroFile(writer, arguments);
  }

  @Override
  public Optional<FileStream> streamOf(Task task, OutputWriter writer) {
    return Optional.of(new BlockWriter(SparkAvroFile.recordWriterOf(writer)));
  }
}
