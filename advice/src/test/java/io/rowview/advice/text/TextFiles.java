package io.rowview.advice.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.advice.SourceColumns;
import io.rowview.advice.TestSpark;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.verify.NullFileSystem;
import io.rowview.plan.vector.KnownVectors;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityGenerator;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonGenerator;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.csv.CsvOutputWriter;
import org.apache.spark.sql.execution.datasources.json.JsonOutputWriter;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Writes CSV or JSON through Spark's own output writer, with and without the patch. */
record TextFiles(boolean json, StructType schema, Map<String, String> options, boolean compressed) {
  private static final String PATH = "file:///nowhere/part";

  /** Each write that a codec would get ends with a mark. */
  private static final class Pieces extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int from, int count) {
      super.write(bytes, from, count);
      super.write(0xFF);
    }
  }

  byte[] stock(List<InternalRow> rows) {
    return write((writer, arguments) -> rows.forEach(writer::write));
  }

  byte[] patched(List<InternalRow> rows) {
    return write(
        (writer, arguments) -> {
          encoder(writer, arguments);
          rows.forEach(writer::write);
        });
  }

  byte[] patchedFromBatches(List<InternalRow> rows, RandomData data) {
    return write(
        (writer, arguments) ->
            Batches.feed(
                schema,
                rows,
                data,
                new KnownVectors(type -> false, feature -> true),
                encoder(writer, arguments)));
  }

  byte[] patchedFromDictionaries(List<InternalRow> rows, Random random) {
    return write(
        (writer, arguments) ->
            SourceColumns.feed(schema, rows, random, encoder(writer, arguments)));
  }

  private static FileSink encoder(OutputWriter writer, Object[] arguments) {
    return TestSpark.offer(new TextAdvice(), writer, arguments)
        .orElseThrow(() -> new AssertionError("declined"));
  }

  /** Without an agent no hook sees the writer's stream, so the writer is given another. */
  private byte[] write(BiConsumer<OutputWriter, Object[]> content) {
    Configuration conf = new Configuration(false);
    conf.set("fs.file.impl", NullFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set("rowview.verify.uri", "file:///");
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    var parameters = scala.collection.immutable.Map.from(CollectionConverters.asScala(options));
    ByteArrayOutputStream file = compressed ? new Pieces() : new ByteArrayOutputStream();
    InTask.task();
    Writer characters =
        new OutputStreamWriter(
            (OutputStream)
                new TextStreams(InTask.tasks())
                    .textStreamOpened(
                        compressed ? file : new FSDataOutputStream(file, null), new Path(PATH)),
            UTF_8);
    OutputWriter writer;
    Object[] arguments;
    Object generator;
    if (json) {
      JSONOptions parsed = new JSONOptions(parameters, "UTC", "");
      writer = new JsonOutputWriter(PATH, parsed, schema, context);
      arguments = new Object[] {PATH, parsed, schema, context};
      generator = new JacksonGenerator(schema, characters, parsed);
    } else {
      CSVOptions parsed = new CSVOptions(parameters, false, "UTC");
      writer = new CsvOutputWriter(PATH, schema, context, parsed);
      arguments = new Object[] {PATH, schema, context, parsed};
      UnivocityGenerator csv = new UnivocityGenerator(schema, characters, parsed);
      if (parsed.headerFlag()) {
        csv.writeHeaders();
      }
      generator = csv;
    }
    try {
      FieldUtils.writeField(writer, "writer", characters, true);
      FieldUtils.writeField(writer, "gen", generator, true);
    } catch (IllegalAccessException refused) {
      throw new LinkageError("the writer's fields", refused);
    }
    content.accept(writer, arguments);
    writer.close();
    return file.toByteArray();
  }
}
