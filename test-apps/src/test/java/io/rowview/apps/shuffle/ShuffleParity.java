package io.rowview.apps.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleStatus;
import org.apache.spark.SparkEnv;
import org.apache.spark.scheduler.MapStatus;
import scala.collection.Iterable;
import scala.collection.Iterator;

/** {@link Parity}, and also stock's shuffle files, map statuses and metrics of shuffles. */
final class ShuffleParity {
  private ShuffleParity() {}

  /** A session that keeps the files of its shuffles, and joins by them. */
  static Spark session() {
    return new Spark()
        .set("spark.cleaner.referenceTracking", false)
        .set("spark.diskStore.subDirectories", 1)
        .set("spark.sql.autoBroadcastJoinThreshold", -1)
        .set("spark.sql.shuffle.orderIndependentChecksum.enabled", true)
        // A sample that holds every row gives the same bounds with any seed.
        .set("spark.sql.execution.rangeExchange.sampleSizePerPartition", 100_000);
  }

  /**
   * The write's inputs must be there. Returns the report's lines of the tasks that wrote no file.
   */
  static List<ReportLine> check(Spark spark, Write write) throws Exception {
    takeShuffles(spark);
    Outcome stock = spark.runStock(write);
    List<String> ofStock = takeShuffles(spark);
    Outcome patched = spark.run(write);

    Parity.check(write, stock, patched);
    assertThat(takeShuffles(spark)).isNotEmpty().isEqualTo(ofStock);
    assertThat(metricsOf(patched)).isEqualTo(metricsOf(stock));
    return patched.report().stream().filter(line -> !line.isWrite()).toList();
  }

  static List<File> files() {
    List<File> files = new ArrayList<>();
    for (File folder : SparkEnv.get().blockManager().diskBlockManager().localDirs()) {
      files.addAll(FileUtils.listFiles(folder, null, true));
    }
    files.removeIf(file -> !file.getName().startsWith("shuffle_"));
    return files;
  }

  private static List<Long> metricsOf(Outcome outcome) {
    return List.of(
        outcome.events().taskTotal("/Shuffle Write Metrics/Shuffle Records Written"),
        outcome.events().taskTotal("/Shuffle Write Metrics/Shuffle Bytes Written"),
        outcome.events().taskTotal("/Shuffle Read Metrics/Total Records Read"),
        outcome.events().taskTotal("/Shuffle Read Metrics/Local Bytes Read"),
        outcome.events().sqlTotal("data size"));
  }

  /** Describes and removes all shuffles. Their ids and those of their tasks differ between runs. */
  private static List<String> takeShuffles(Spark spark) throws Exception {
    List<String> found = new ArrayList<>();
    for (File file : files()) {
      String kind = file.getName().replaceFirst("[^.]*", "");
      found.add(kind + " " + DigestUtils.sha256Hex(Files.readAllBytes(file.toPath())));
      Files.delete(file.toPath());
    }
    MapOutputTrackerMaster tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
    Object statuses = MethodUtils.invokeMethod(tracker, "shuffleStatuses");
    Iterator<?> shuffles = ((Iterable<?>) MethodUtils.invokeMethod(statuses, "values")).iterator();
    while (shuffles.hasNext() && spark.isAtLeast("4.1")) {
      for (MapStatus status : ((ShuffleStatus) shuffles.next()).mapStatuses()) {
        found.add(status == null ? "no status" : "rows " + status.checksumValue());
      }
    }
    MethodUtils.invokeMethod(statuses, "clear");
    return found.stream().sorted().toList();
  }
}
