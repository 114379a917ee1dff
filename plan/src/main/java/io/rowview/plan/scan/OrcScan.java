package io.rowview.plan.scan;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Function1;

/**
 * A scan of ORC files that Spark asks for rows. It has one reader for rows and one for batches,
 * over the same reader of ORC's, and has chosen between them on the driver. That choice is changed
 * here, where both give the same values.
 */
final class OrcScan {
  private static final String FORMAT =
      "org.apache.spark.sql.execution.datasources.orc.OrcFileFormat";

  /** The reader for rows holds this many at a time, so the one for batches gets no more memory. */
  private static final String BATCH_SIZE = "orc.row.batch.size";

  private static final int USUAL_BATCH_SIZE = 1024;

  private OrcScan() {}

  static Optional<Scanner> of(RDD<?> rdd, Task task) {
    Optional<SQLMetric> rows =
        Closures.ofOperator(rdd, FileSourceScanExec.class)
            .filter(Function1.class::isInstance)
            .flatMap(function -> Closures.captured(function, SQLMetric.class));
    return rows.flatMap(unused -> ScannedFiles.beneath(rdd, FORMAT))
        .filter(unused -> task.mayUse(Feature.ORC_SCANS))
        .filter(
            files -> !files.addsMetadata() && isReadAlike(files.schema()) && readInBatches(files))
        .map(
            files ->
                (partition, input) ->
                    new BatchScan(listened -> input, files.schema(), rows.orElseThrow()::add));
  }

  /**
   * The reader for rows sorts a map's keys, and only it takes every type of default value. A job
   * that has switched the other reader off may have had a reason.
   */
  private static boolean isReadAlike(StructType schema) {
    SQLConf conf = SQLConf.get();
    return conf.orcVectorizedReaderEnabled()
        && Arrays.stream(schema.fields())
            .noneMatch(field -> field.metadata().contains("EXISTS_DEFAULT"))
        && !schema.existsRecursively(OrcScan::isUserDefined)
        && Shape.of(schema).stream()
            .flatMap(row -> row.children().stream())
            .allMatch(
                column ->
                    column.children().isEmpty() || conf.orcVectorizedReaderNestedColumnEnabled())
        && Shape.of(schema)
            .filter(row -> !row.has(node -> node.kind() == Kind.MAP || node.kind() == Kind.NULL))
            .isPresent();
  }

  private static Object isUserDefined(DataType type) {
    return type instanceof UserDefinedType;
  }

  /** Returns whether the files' function now gives batches in place of rows. */
  private static boolean readInBatches(ScannedFiles files) {
    Object function = files.readFunction();
    Optional<Configuration> conf =
        Closures.captured(function, Broadcast.class)
            .map(shared -> ((SerializableConfiguration) shared.value()).value());
    // With these, ORC marks the rows that pass a filter, and only the reader for rows heeds that.
    if (conf.isEmpty()
        || Stream.of("orc.sarg.to.filter", "orc.filter.use.selected")
            .anyMatch(key -> conf.get().getBoolean(key, false))) {
      return false;
    }
    // The function has captured the choice just before its only int, which is the size of a batch.
    List<Object> captured = DynamicMembers.capturesOf(function);
    int[] ints =
        IntStream.range(1, captured.size())
            .filter(i -> captured.get(i) instanceof Integer)
            .toArray();
    if (ints.length != 1 || !captured.get(ints[0] - 1).equals(false)) {
      return false;
    }
    captured.set(ints[0] - 1, true);
    captured.set(
        ints[0],
        Math.min((Integer) captured.get(ints[0]), conf.get().getInt(BATCH_SIZE, USUAL_BATCH_SIZE)));
    files.readWith(DynamicMembers.capturing(function, captured));
    return true;
  }
}
