package io.rowview.advice;

import io.rowview.advice.decode.TaskDecoder;
import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkGenerations;
import io.rowview.advice.spark.write.ColumnSettings;
import io.rowview.advice.spark.write.V2Writes;
import io.rowview.advice.spark.write.WriteObserver;
import io.rowview.advice.spark.write.WritePath;
import io.rowview.advice.text.TextStreams;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.HookedLibrary;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Observation;
import io.rowview.engine.task.Tasks;
import io.rowview.engine.verify.Verification;
import io.rowview.engine.write.TaskWrites;
import io.rowview.gate.SparkGate;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The far side of one Spark's gate. The observers also run on builds that the matrix refuses, so
 * this class names none of Spark's, and makes the write path only once a patch needs it.
 */
public final class SparkEntry extends SparkGate {
  private final Installation installation;
  private final Tasks tasks;
  private final TaskWrites writes;
  private final Supplier<@Nullable TaskDecoder> decoders;
  private volatile @Nullable WritePath writePath;
  private volatile @Nullable V2Writes v2Writes;

  public SparkEntry(Installation installation) {
    this.installation = installation;
    this.tasks = new Tasks(installation);
    this.writes = new TaskWrites(tasks, Verification::of);
    this.decoders = TaskDecoder.finder(tasks);
  }

  @Override
  public void taskBegun(Object description, Object committer) {
    Observation.attempt(() -> WriteObserver.taskBegun(writes, description, committer));
  }

  @Override
  public void dataWriterMade(Object dataWriter, Object description, Object committer) {
    Observation.attempt(
        () -> WriteObserver.dataWriterMade(writes, dataWriter, description, committer));
  }

  @Override
  public void tableTaskBegun(Object table) {
    Observation.attempt(() -> WriteObserver.tableTaskBegun(writes, table));
  }

  @Override
  public void tableTaskExpected(
      Object table, Object description, Object committer, Object concurrentWriters) {
    tableTaskBegun(table);
    taskBegun(description, committer);
    writePath().expectTableWrite(description, concurrentWriters);
  }

  @Override
  public Object begunTask() {
    return writes.begun();
  }

  @Override
  public void v2FunctionRead(Object function) {
    v2Writes().functionRead(function);
  }

  @Override
  public Object takeV2Input(Object writingTask, Object factory, Object rows) {
    return v2Writes().takeInput(writingTask, factory, rows);
  }

  @Override
  public Object v2Result(Object rows, Object result) {
    return V2Writes.resultOf(rows, result);
  }

  @Override
  public void beforeCompute(Object rdd) {
    if (WritePath.concerns(writes, rdd)) {
      writePath().beforeCompute(rdd);
    }
  }

  @Override
  public void columnOpened(Object pageReader) {
    TaskDecoder decoder = decoders.get();
    if (decoder != null) {
      decoder.columnOpened(pageReader);
    }
  }

  @Override
  public @Nullable Object decodePiece(Object levelReader, Object[] arguments) {
    TaskDecoder decoder = decoders.get();
    return decoder == null ? null : decoder.decodePiece(levelReader, arguments);
  }

  @Override
  public @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions) {
    TaskDecoder decoder = decoders.get();
    return decoder == null ? null : decoder.assemble(column, vector, repetitions, definitions);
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
  public boolean lacksColumnSettings(Object configuration) {
    return ColumnSettings.areAbsent(tasks, configuration);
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

  private synchronized WritePath writePath() {

    WritePath made = writePath;
    if (made == null) {
      List<Format> formats = new ArrayList<>();
      for (AdvicePackage advice : new AdviceCatalog().get().spark().packages()) {
        if (advice instanceof FormatAdvice format) {
          formats.addAll(format.formats(installation));
        }
      }
      made = new WritePath(writes, SparkGenerations.of(installation), formats);
      writePath = made;
    }
    return made;
  }

  /** It has no state of its own, so two threads may each make one. */
  private V2Writes v2Writes() {
    V2Writes made = v2Writes;
    if (made == null) {
      Map<String, Set<Patch>> hooked = new HashMap<>();
      for (HookedLibrary table : new AdviceCatalog().get().later()) {
        table.hooks().forEach(hook -> hooked.put(hook.className(), table.library().ownPatches()));
      }
      made = new V2Writes(writePath(), hooked);
      v2Writes = made;
    }
    return made;
  }
}
