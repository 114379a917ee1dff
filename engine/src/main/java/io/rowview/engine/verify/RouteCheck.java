package io.rowview.engine.verify;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.ValueHash;
import io.rowview.engine.write.WriteJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * Checks which rows go to which file. Spark's own rows go through a second data writer of Spark's,
 * whose files only hash them, and these are compared with what each real file's writer was given.
 */
final class RouteCheck {
  private final Shape input;
  private final Shape data;
  private final int[] partitionOrdinals;
  private final List<FileDigest> expected = new ArrayList<>();
  private final List<FileDigest> written = new ArrayList<>();
  private final Consumer<InternalRow> stock;
  private final TaskMetrics metrics = TaskContext.get().taskMetrics();
  private final long spilledBefore = metrics.memoryBytesSpilled();

  RouteCheck(WriteJob job) {
    int[] ordinals = job.dataOrdinals();
    input = Shape.of(job.schema()).orElseThrow();
    data = input.select(ordinals);
    partitionOrdinals =
        IntStream.range(0, input.children().size())
            .filter(i -> Arrays.stream(ordinals).noneMatch(ordinal -> ordinal == i))
            .toArray();
    stock = job.stockRouting(new HashingFormat(expected, data));
  }

  /** Takes the next of the rows that Spark's own code has made and sorted. */
  void expect(InternalRow row) {
    int files = expected.size();
    stock.accept(row);
    if (expected.size() > files) {
      expected.get(files).folder = folderOf(row);
    }
  }

  void expectAll(Iterator<InternalRow> rows) {
    while (rows.hasNext()) {
      expect(rows.next());
    }
  }

  /** Returns what must see the data columns of all rows in the next real file. */
  RowSink watch(String path, @Nullable InternalRow firstRow) {
    FileDigest file = new FileDigest(path, data);
    file.folder = firstRow == null ? 0 : folderOf(firstRow);
    written.add(file);
    return file;
  }

  /** Throws a {@link Mismatch}. The real files must be closed. */
  void compare() {
    expected.removeIf(file -> file.rows == 0);
    written.removeIf(file -> file.rows == 0);
    for (int i = 0; i < Math.max(expected.size(), written.size()); i++) {
      if (i == written.size()) {
        throw Mismatch.of(expected.get(i).path, "the file is missing");
      }
      FileDigest file = written.get(i);
      if (i == expected.size() || expected.get(i).folder != file.folder) {
        throw Mismatch.of(
            file.path,
            "Spark has "
                + (i == expected.size() ? "no further file" : expected.get(i).path + " here"));
      }
      if (expected.get(i).rows != file.rows) {
        throw Mismatch.of(file.path, "it has " + file.rows + " rows, not " + expected.get(i).rows);
      }
    }
    // Once a sort has spilled, the order of a key's rows depends on free memory.
    if (metrics.memoryBytesSpilled() > spilledBefore) {
      compareFolders();
    } else {
      for (int i = 0; i < written.size(); i++) {
        requireNoDifference(
            written.get(i), difference(expected.get(i).inOrder, written.get(i).inOrder));
      }
    }
  }

  private void compareFolders() {
    long[] sums = new long[data.children().size() + 1];
    for (int i = 0; i < written.size(); i++) {
      FileDigest file = written.get(i);
      long[] difference = difference(expected.get(i).inAnyOrder, file.inAnyOrder);
      Arrays.setAll(sums, column -> sums[column] + difference[column]);
      if (i + 1 == written.size() || expected.get(i + 1).path.endsWith("c000")) {
        requireNoDifference(file, sums);
      }
    }
  }

  private static long[] difference(long[] one, long[] other) {
    return IntStream.range(0, one.length).mapToLong(i -> one[i] - other[i]).toArray();
  }

  private void requireNoDifference(FileDigest file, long[] difference) {
    String[] names = ((StructType) data.type()).fieldNames();
    for (int i = 0; i < difference.length; i++) {
      if (difference[i] != 0) {
        throw Mismatch.of(
            file.path,
            i < names.length
                ? "column " + names[i] + " has other values, or another order"
                : "its columns are joined into other rows");
      }
    }
  }

  private long folderOf(InternalRow row) {
    long hash = 0;
    for (int ordinal : partitionOrdinals) {
      hash = ValueHash.mix(hash, ValueHash.of(input.child(ordinal), row, ordinal));
    }
    return hash;
  }

  private static final class HashingFormat extends OutputWriterFactory {
    private final List<FileDigest> files;
    private final Shape data;

    HashingFormat(List<FileDigest> files, Shape data) {
      this.files = files;
      this.data = data;
    }

    @Override
    public String getFileExtension(TaskAttemptContext context) {
      return "";
    }

    @Override
    public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
      FileDigest file = new FileDigest(path, data);
      files.add(file);
      return new OutputWriter() {
        @Override
        public void write(InternalRow row) {
          file.write(row);
        }

        @Override
        public void close() {}

        @Override
        public String path() {
          return path;
        }
      };
    }
  }
}
