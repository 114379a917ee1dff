package io.rowview.advice.iceberg;

import io.rowview.advice.iceberg.hook.IcebergGate;
import io.rowview.advice.iceberg.read.FileReading;
import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.task.Observation;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.Write;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.types.StructType;

/**
 * The far side of one Iceberg's gate, which leads on to its Spark's. It also runs on builds that
 * the matrix refuses.
 */
public final class IcebergEntry implements IcebergGate {
  @Serves(Patch.ICEBERG)
  private static final HostField INPUT_SCHEMA = HostField.of(IcebergAdvice.FACTORY, "dsSchema");

  private final RunningSpark spark;
  private final IcebergFormat format;

  public IcebergEntry(RunningSpark spark, Installation installation) {
    this.spark = spark;
    this.format = new IcebergFormat(installation, () -> begunWrite().orElseThrow());
  }

  @Override
  public void taskBegun(Object factory) {
    spark.tableTaskBegun(format);
    Observation.attempt(
        () ->
            begunWrite()
                .ifPresent(write -> write.destination(() -> new IcebergDestination(factory))));
    patchedTask()
        .ifPresent(
            task ->
                task.declined(
                    new Refusal(Reason.UNKNOWN_CONSUMER, "Iceberg's own writers"), Patch.WRITERS));
  }

  @Override
  @SuppressWarnings("unchecked") // Spark's data writers take its internal rows.
  public void dataWriterMade(Object factory, Object dataWriter) {
    patchedTask()
        .ifPresent(
            task ->
                format
                    .filesOf(task)
                    .writtenBy(
                        (DataWriter<InternalRow>) dataWriter,
                        (StructType) INPUT_SCHEMA.get(factory)));
  }

  @Override
  public void fileOpened(Object rollingWriter, Object file, Object fileWriter) {
    patchedTask().ifPresent(task -> format.filesOf(task).offer(rollingWriter, file, fileWriter));
  }

  @Override
  public void readingBegun(Object file, Object iterator) {
    spark
        .tasks()
        .current()
        .filter(task -> task.allows(Patch.ICEBERG) && task.allows(Patch.SCAN) && task.isServed())
        .ifPresent(
            task ->
                FileReading.offer(
                    task, spark.decoratorsOf(task).decodingWatcher(), file, iterator));
  }

  @Override
  public void taskCommitted(Object message) {
    Observation.attempt(
        () -> begunWrite().ifPresent(write -> IcebergDestination.observeCommit(write, message)));
  }

  /** A job may also use Iceberg's writers by itself, in a task that is not Iceberg's. */
  private Optional<Task> patchedTask() {
    return begunWrite()
        .map(Write::task)
        .filter(task -> task.policy().table().filter(format::equals).isPresent());
  }

  private Optional<Write> begunWrite() {
    return spark.writes().begun();
  }
}
