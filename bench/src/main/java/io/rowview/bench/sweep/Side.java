package io.rowview.bench.sweep;

import io.rowview.bench.jvm.WorkerJvm;
import io.rowview.bench.writes.InProcessFileSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@link Worker} in its own JVM, with or without the agent. */
final class Side implements AutoCloseable {
  /** With four slots in this heap, a task's budget is this large. */
  static final int BUDGET_MEGABYTES = 8;

  private static final List<String> OPTIONS =
      List.of(
          "-Xms512m",
          "-Xmx512m",
          "-Xmn" + Peaks.RESOLUTION_MEGABYTES + "m",
          "-XX:+UseSerialGC",
          // Unless it compacts every time, this collector leaves some garbage in place.
          "-XX:MarkSweepAlwaysCompactCount=1",
          "-Duser.timezone=UTC",
          "-Dspark.master=local[4]",
          "-Dspark.sql.files.minPartitionNum=1",
          // About 3 MB, so that the larger sorts spill on both sides.
          "-Dspark.memory.fraction=0.014",
          "-Dspark.buffer.pageSize=512k",
          "-Dspark.local.dir=" + Worker.LOCAL_DIRECTORY,
          "-Dspark.diskStore.subDirectories=1",
          // Twenty queries then press on the cache of generated code as sixty do by default.
          "-Dspark.sql.codegen.cache.maxEntries=33",
          "-Dspark.sql.ui.retainedExecutions=2",
          "-Dspark.ui.retainedJobs=2",
          "-Dspark.ui.retainedStages=2",
          "-Dspark.hadoop.fs.file.impl=" + InProcessFileSystem.class.getName(),
          "-Dspark.log.level=ERROR");

  private final WorkerJvm jvm;

  Side(Path work, List<String> options) throws IOException {
    List<String> all = new ArrayList<>(OPTIONS);
    all.addAll(options);
    jvm = new WorkerJvm(work, all, Worker.class);
  }

  Cost run(Request request) throws IOException {
    return jvm.ask(request, Cost.class);
  }

  @Override
  public void close() {
    jvm.close();
  }
}
