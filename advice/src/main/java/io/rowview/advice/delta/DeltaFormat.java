package io.rowview.advice.delta;

import io.rowview.advice.delta.v3_2.Delta32;
import io.rowview.advice.delta.v4_0.Delta40;
import io.rowview.advice.delta.v4_1.Delta41;
import io.rowview.advice.delta.version.DeltaGeneration;
import io.rowview.advice.spark.write.Table;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.OperatorRows;
import io.rowview.runtime.Installation;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.apache.spark.sql.types.StructType;

/** One copy of Delta Lake. */
record DeltaFormat(Installation installation) implements Table {
  /**
   * The data writers only add to what happens once a file is closed, and the write support only
   * adds ids to the schema.
   */
  static final Set<String> SUBCLASSES =
      Set.of(
          DeltaAdvice.PACKAGE + "files.DeltaSingleDirectoryDataWriter",
          DeltaAdvice.PACKAGE + "files.DeltaDynamicPartitionDataSingleWriter",
          DeltaAdvice.PACKAGE + "files.DeltaDynamicPartitionDataConcurrentWriter",
          DeltaAdvice.PACKAGE + "DeltaParquetWriteSupport");

  @Override
  public Patch patch() {
    return Patch.DELTA;
  }

  @Override
  public Optional<String> refusal() {
    return installation.refusal(Patch.DELTA);
  }

  @Override
  public boolean vouchesFor(String className) {
    return SUBCLASSES.contains(className);
  }

  @Override
  public Optional<String> obstacleIn(WriteJobStatsTracker tracker, StructType data) {
    return DeltaTracker.obstacleIn(tracker, data);
  }

  @Override
  public Optional<StatisticsTracker> trackerOf(
      WriteJobStatsTracker job, WriteTaskStatsTracker task) {
    return DeltaTracker.of(job, task);
  }

  @Override
  public Optional<OperatorRows.Shortcut> shortcutThrough(RDD<?> rdd) {
    return Constraints.of(generation(), rdd).map(constraints -> constraints::beneath);
  }

  private DeltaGeneration generation() {
    String generation = installation.generation(Library.DELTA).orElseThrow();
    return switch (generation) {
      case "v3_2" -> new Delta32();
      case "v4_0" -> new Delta40();
      case "v4_1" -> new Delta41();
      default -> throw new IllegalArgumentException("Delta Lake has no generation " + generation);
    };
  }
}
