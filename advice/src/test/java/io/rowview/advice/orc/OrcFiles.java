package io.rowview.advice.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.SourceColumns;
import io.rowview.advice.TestSpark;
import io.rowview.engine.testing.InTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.types.StructType;

/** Writes one schema with Spark's ORC writer, with and without the patch. */
record OrcFiles(StructType schema, Map<String, String> options, int batchRows) {
  /** Hadoop's own forks a process to set each file's permissions. */
  public static final class QuickFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  OrcFiles(String schema, Map<String, String> options) {
    this(StructType.fromDDL(schema), options, 1024);
  }

  void assertSameBytes(List<InternalRow> rows) {
    assertThat(Arrays.mismatch(patched(writer -> rows.forEach(writer::write)), stock(rows)))
        .as("first byte that differs for %s", this)
        .isEqualTo(-1);
  }

  byte[] stock(List<InternalRow> rows) {
    return write(writer -> rows.forEach(writer::write));
  }

  byte[] patched(Consumer<OutputWriter> feed) {
    try (InTask task = new InTask()) {
      return write(
          writer -> {
            assertThat(patch(writer)).as("the patch took the writer").isTrue();
            feed.accept(writer);
          });
    }
  }

  /** In the task on this thread. */
  boolean patch(OutputWriter writer) {
    TaskAttemptContext context =
        new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID());
    return TestSpark.offer(new OrcAdvice(), writer, writer.path(), schema, context, batchRows)
        .isPresent();
  }

  void feedMixed(OutputWriter writer, List<InternalRow> rows, Random random) {
    SourceColumns.feed(schema, rows, random, InTask.write().openFiles().of(writer).orElseThrow());
  }

  byte[] write(Consumer<OutputWriter> feed) {
    Configuration conf = new Configuration(false);
    conf.set("fs.file.impl", QuickFileSystem.class.getName());
    conf.set("fs.file.impl.disable.cache", "true");
    conf.set("orc.overwrite.output.file", "true");
    options.forEach(conf::set);
    try {
      Path file = Files.createTempFile("rowview", ".orc");
      try {
        OutputWriter writer =
            new OrcOutputWriter(
                file.toUri().toString(),
                schema,
                new TaskAttemptContextImpl(conf, new TaskAttemptID()),
                batchRows);
        try {
          feed.accept(writer);
        } finally {
          writer.close();
        }
        return Files.readAllBytes(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
