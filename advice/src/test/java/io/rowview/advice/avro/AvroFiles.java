package io.rowview.advice.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.TestSpark;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.verify.NullFileSystem;
import io.rowview.plan.vector.KnownVectors;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.avro.AvroOutputWriter;
import org.apache.spark.sql.avro.SchemaConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** Writes Avro through Spark's own output writer, with and without the patch. */
record AvroFiles(StructType schema, Schema avro, boolean byPosition, Map<String, String> settings) {
  /**
   * What a write did.
   *
   * @param blocks in hexadecimal, without their sync markers
   * @param error empty if there was none
   */
  record Outcome(String blocks, String error) {}

  static AvroFiles of(StructType schema, Map<String, String> settings) {
    return new AvroFiles(
        schema, SchemaConverters.toAvroType(schema, false, "row", ""), false, settings);
  }

  /** The fields of the Avro record are given as JSON, with single quotes. */
  static AvroFiles of(String ddl, String fields, boolean byPosition) {
    String record = "{'type': 'record', 'name': 'row', 'fields': [" + fields + "]}";
    return new AvroFiles(
        StructType.fromDDL(ddl),
        new Schema.Parser().parse(record.replace('\'', '"')),
        byPosition,
        Map.of());
  }

  Outcome stock(List<InternalRow> rows) {
    return write((writer, arguments) -> rows.forEach(writer::write));
  }

  Outcome patched(List<InternalRow> rows) {
    return write(
        (writer, arguments) -> {
          FileSink sink = encoder(writer, arguments);
          rows.forEach(writer::write);
          sink.flush();
        });
  }

  Outcome patchedFromBatches(List<InternalRow> rows, RandomData data) {
    return write(
        (writer, arguments) -> {
          FileSink sink = encoder(writer, arguments);
          Batches.feed(schema, rows, data, new KnownVectors(type -> false, feature -> true), sink);
          sink.flush();
        });
  }

  /** The rows are written whether or not the encoder takes the file, which it must not. */
  Outcome declined(List<InternalRow> rows) {
    return write(
        (writer, arguments) -> {
          assertThat(TestSpark.offer(new AvroAdvice(), writer, arguments)).isEmpty();
          rows.forEach(writer::write);
        });
  }

  private static FileSink encoder(OutputWriter writer, Object[] arguments) {
    return TestSpark.offer(new AvroAdvice(), writer, arguments)
        .orElseThrow(() -> new AssertionError("declined"));
  }

  private Outcome write(BiConsumer<OutputWriter, Object[]> content) {
    Configuration conf = new Configuration(false);
    conf.set("fs.file.impl", NullFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set("rowview.verify.uri", "file:///");
    conf.set("avro.schema.output.key", avro.toString());
    settings.forEach(conf::set);
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    String path = "file:///nowhere/part";
    OutputWriter writer = new AvroOutputWriter(path, context, schema, byPosition, avro);
    ByteArrayOutputStream blocks = new ByteArrayOutputStream();
    new BlockWriter(SparkAvroFile.recordWriterOf(writer)).tap(blocks::write);
    String error = "";
    try {
      content.accept(writer, new Object[] {path, context, schema, byPosition, avro});
    } catch (Exception failure) {
      error = failure.toString();
    }
    writer.close();
    return new Outcome(HexFormat.of().formatHex(blocks.toByteArray()), error);
  }
}
