package io.rowview.advice.delta;

import io.rowview.advice.delta.hook.DeltaGate;
import io.rowview.advice.spark.RunningSpark;
import io.rowview.plan.rdd.Closures;
import io.rowview.runtime.Installation;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import scala.Option;

/**
 * The far side of one Delta's gate, which leads on to its Spark's. It also runs on builds that the
 * matrix refuses.
 */
public final class DeltaEntry implements DeltaGate {
  private final RunningSpark spark;
  private final DeltaFormat format;

  public DeltaEntry(RunningSpark spark, Installation installation) {
    this.spark = spark;
    this.format = new DeltaFormat(installation);
  }

  @Override
  public void functionRead(Object function) {
    Optional<WriteJobDescription> description =
        Closures.captured(function, WriteJobDescription.class);
    if (description.isPresent() && TaskContext.get() != null) {
      spark.tableTaskExpected(
          format,
          description.get(),
          Closures.captured(function, FileCommitProtocol.class).orElseThrow(),
          Closures.captured(function, Option.class).orElseThrow());
    }
  }

  @Override
  public void taskBegun() {
    spark.tableTaskBegun(format);
  }

  @Override
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    return spark.writePath().takeInput(description, rows, concurrentWriters);
  }
}
