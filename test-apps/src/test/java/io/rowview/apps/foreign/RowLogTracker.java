package io.rowview.apps.foreign;

import io.rowview.apps.harness.Scala;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.spark.internal.io.HadoopMapReduceCommitProtocol;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SQLExecution$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormatWriter;
import org.apache.spark.sql.execution.datasources.FileFormatWriter$;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStats;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import scala.Function0;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Seq;

/** A third party's stats tracker, which saves the rows that it saw beside the data. */
public record RowLogTracker(String folder) implements WriteJobStatsTracker {
  /** Writes Parquet through Spark's own writer, as table formats do to add their trackers. */
  public static void write(Dataset<Row> data, String folder, int maxRecordsPerFile) {
    SparkPlan plan = data.queryExecution().executedPlan();
    Function0<Object> write =
        () ->
            Scala.call(
                FileFormatWriter$.MODULE$,
                "write",
                data.sparkSession(),
                plan,
                new ParquetFileFormat(),
                new HadoopMapReduceCommitProtocol(UUID.randomUUID().toString(), folder, false),
                outputSpec(folder, plan),
                data.sparkSession().sessionState().newHadoopConf(),
                Nil$.MODULE$,
                Option.empty(),
                Nil$.MODULE$.$colon$colon(new RowLogTracker(folder)),
                new Map.Map1<>("maxRecordsPerFile", "" + maxRecordsPerFile));
    Scala.call(SQLExecution$.MODULE$, "withSQLConfPropagated", data.sparkSession(), write);
  }

  private static Object outputSpec(String folder, SparkPlan plan) {
    try {
      return ConstructorUtils.invokeConstructor(
          FileFormatWriter.OutputSpec.class,
          folder,
          Map$.MODULE$.empty(),
          Scala.call(plan, "output"));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("OutputSpec", e);
    }
  }

  @Override
  public WriteTaskStatsTracker newTaskInstance() {
    RowLog log = new RowLog();
    return new WriteTaskStatsTracker() {
      @Override
      public void newPartition(InternalRow values) {}

      @Override
      public void newFile(String path) {}

      @Override
      public void closeFile(String path) {}

      @Override
      public void newRow(String path, InternalRow row) {
        log.add(row);
      }

      @Override
      public WriteTaskStats getFinalStats(long commitMillis) {
        log.save(Path.of(folder, "_tracked"));
        return new WriteTaskStatsSaved();
      }
    };
  }

  @Override
  public void processStats(Seq<WriteTaskStats> stats, long commitMillis) {}

  /** The same, as Scala 2.12 declares it. */
  public void processStats(scala.collection.Seq<WriteTaskStats> stats, long commitMillis) {}

  private record WriteTaskStatsSaved() implements WriteTaskStats {}
}
