package io.rowview.apps.faults;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.internal.io.FileCommitProtocol.TaskCommitMessage;
import org.apache.spark.internal.io.FileNameSpec;
import org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol;
import scala.Option;
import scala.collection.immutable.Seq;

/** Spark's commit protocol, which shows each call to the task's {@link TaskWatch}. */
public final class WatchedCommitProtocol extends SQLHadoopMapReduceCommitProtocol {
  private static final long serialVersionUID = 1;

  /** Runs on the driver when every task has committed. Needs Scala 2.13. */
  public static volatile Runnable beforeJobCommit = () -> {};

  private final ReentrantLock inUse = new ReentrantLock();
  private boolean isSetUp;

  public WatchedCommitProtocol(String jobId, String path, boolean dynamicOverwrite) {
    super(jobId, path, dynamicOverwrite);
  }

  @Override
  public void setupTask(TaskAttemptContext context) {
    Watchdog.require(!isSetUp, "a task is set up once");
    isSetUp = true;
    super.setupTask(context);
  }

  @Override
  public String newTaskTempFile(
      TaskAttemptContext context, Option<String> folder, FileNameSpec name) {
    Watchdog.require(inUse.tryLock(), "the commit protocol has one caller at a time");
    try {
      reach(Step.NAME);
      // Long enough for a second caller to show.
      LockSupport.parkNanos(200_000);
      return super.newTaskTempFile(context, folder, name);
    } finally {
      if (inUse.isHeldByCurrentThread()) {
        inUse.unlock();
      }
    }
  }

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext context) {
    TaskWatch.current().orElseThrow().settle(true);
    reach(Step.COMMIT);
    return super.commitTask(context);
  }

  @Override
  public void abortTask(TaskAttemptContext context) {
    TaskWatch.current().orElseThrow().settle(false);
    super.abortTask(context);
  }

  @Override
  public void commitJob(JobContext context, Seq<TaskCommitMessage> messages) {
    beforeJobCommit.run();
    super.commitJob(context, messages);
  }

  private static void reach(Step step) {
    try {
      TaskWatch.reach(step);
    } catch (IOException planted) {
      ExceptionUtils.rethrow(planted);
    }
  }
}
