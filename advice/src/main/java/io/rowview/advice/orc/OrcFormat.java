package io.rowview.advice.orc;

import io.rowview.advice.spark.OwnFactory;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Installation;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.types.StructType;

/** Spark's ORC format. */
final class OrcFormat implements EncodedFormat {
  @Serves({Patch.ORC, Patch.WRITERS})
  private static final HostField POOL_IN_USE =
      HostField.of(MemoryManagerImpl.class, "totalAllocation");

  private final Installation installation;
  private final AtomicLong promised = new AtomicLong();

  OrcFormat(Installation installation) {
    this.installation = installation;
  }

  @Override
  public Patch patch() {
    return Patch.ORC;
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return OwnFactory.isDeclaredIn("orc.OrcFileFormat", factory);
  }

  @Override
  public boolean isWrittenBy(OutputWriter writer) {
    return writer.getClass() == OrcOutputWriter.class;
  }

  @Override
  public boolean isBasedOn(OutputWriter writer) {
    return writer instanceof OrcOutputWriter;
  }

  @Override
  public StockFile fileOf(Task task, OutputWriter writer, Object[] arguments) {
    return new SparkOrcFile(writer, (StructType) arguments[1], (TaskAttemptContext) arguments[2]);
  }

  @Override
  public Optional<FileStream> streamOf(Task task, OutputWriter writer) {
    return installation.knowsCodeOf(Patch.ORC)
        ? OrcStream.of(SparkOrcFile.fileOf(writer))
        : Optional.empty();
  }

  @Override
  public List<String> unstableSettings() {
    return List.of("orc.encrypt", "orc.write.variable.length.blocks");
  }

  /** Of another manager than ORC's own nothing is known, so it has no room. */
  @Override
  public FormatPool pool(Configuration conf) {
    long stripe = OrcConf.STRIPE_SIZE.getLong(conf);
    if (OrcFile.writerOptions(conf).getMemoryManager() instanceof MemoryManagerImpl manager) {
      return new FormatPool(
          manager.getTotalMemoryPool(),
          stripe,
          ((AtomicLong) POOL_IN_USE.get(manager))::get,
          promised);
    }
    return new FormatPool(0, stripe, () -> 0, promised);
  }
}
