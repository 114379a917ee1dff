package io.rowview.advice;

import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkGenerations;
import io.rowview.advice.spark.scan.ParquetScan;
import io.rowview.advice.spark.write.WriteObserver;
import io.rowview.advice.spark.write.WritePath;
import io.rowview.advice.text.TextStreams;
import io.rowview.catalog.AdvicePackage;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.WriteTasks;
import io.rowview.gate.SparkGate;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The far side of one Spark's gate. The observers also run on builds that the matrix refuses, so
 * this class names none of Spark's, and makes the write path only once a patch needs it.
 */
public final class SparkEntry extends SparkGate {
  private final Installation installation;
  private final WriteTasks tasks;
  private volatile @Nullable WritePath writePath;

  public SparkEntry(Installation installation) {
    this.installation = installation;
    this.tasks = new WriteTasks(installation);
  }

  @Override
  public void taskBegun(Object description, Object committer) {
    observe(() -> WriteObserver.taskBegun(tasks, description, committer));
  }

  @Override
  public void dataWriterMade(Object dataWriter, Object description, Object committer) {
    observe(() -> WriteObserver.dataWriterMade(tasks, dataWriter, description, committer));
  }

  @Override
  public void tableTaskBegun(Object table) {
    observe(() -> WriteObserver.tableTaskBegun(tasks, table));
  }

  @Override
  public void tableTaskExpected(
      Object table, Object description, Object committer, Object concurrentWriters) {
    tableTaskBegun(table);
    taskBegun(description, committer);
    writePath().expectTableWrite(description, concurrentWriters);
  }

  @Override
  public void beforeCompute(Object rdd) {
    WritePath.writeFunctionOf(rdd).ifPresent(write -> writePath().prepareRdds(rdd, write));
    if (WritePath.isTableWrite(tasks)) {
      writePath().prepareTableRdds(rdd);
    }
  }

  @Override
  public boolean scanWantsBatches() {
    return ParquetScan.wantsBatches();
  }

  @Override
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    return writePath().takeInput(description, rows, concurrentWriters);
  }

  @Override
  public boolean writeAll(Object dataWriter, Object rows) {
    return writePath().writeAll(dataWriter, rows);
  }

  @Override
  public void fileOpened(Object writer, Object[] arguments) {
    writePath().fileOpened(writer, arguments);
  }

  @Override
  public Object partitionFileOpened(Object dataWriter, Object writer) {
    return writePath().partitionFileOpened(dataWriter, writer);
  }

  @Override
  public Object textStreamOpened(Object stream, Object path) {
    return TextStreams.opened(tasks, stream, path);
  }

  @Override
  public Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown) {
    return writePath().firstErrorOfLoop(dataWriter, thrown);
  }

  @Override
  public Throwable firstErrorOfTask(Throwable thrown) {
    return writePath().firstErrorOfTask(thrown);
  }

  @Override
  public void sendReportsTo(@Nullable Consumer<String> subscriber) {
    tasks.reporting().subscribe(subscriber);
  }

  /** It has no state of its own, so two threads may each make one. */
  private WritePath writePath() {
    WritePath made = writePath;
    if (made == null) {
      List<Format> formats = new ArrayList<>();
      for (AdvicePackage advice : new AdviceCatalog().get().spark().packages()) {
        if (advice instanceof FormatAdvice format) {
          formats.addAll(format.formats(installation));
        }
      }
      made = new WritePath(tasks, SparkGenerations.of(installation), formats);
      writePath = made;
    }
    return made;
  }

  /** What cannot be read on an unknown build is left out of the report. */
  private static void observe(Runnable observer) {
    try {
      observer.run();
    } catch (RuntimeException | LinkageError unknownBuild) {
      Log.warnOnce("observer", "reports will lack paths and counts: " + unknownBuild);
    }
  }
}
