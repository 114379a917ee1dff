package io.rowview.advice.spark.write;

import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileCommitProtocol.TaskCommitMessage;
import org.apache.spark.internal.io.FileNameSpec;
import scala.Option;
import scala.collection.immutable.Seq;

/** Names files that are never made. A name is the partition's folder and the file's suffix. */
final class NoCommit extends FileCommitProtocol {
  @Override
  public String newTaskTempFile(
      TaskAttemptContext context, Option<String> folder, FileNameSpec name) {
    return (folder.isDefined() ? folder.get() + "/" : "") + name.prefix() + "*" + name.suffix();
  }

  /** Before Spark 4.1, a write without partitions asks this way. */
  @Override
  @SuppressWarnings("deprecation")
  public String newTaskTempFile(TaskAttemptContext context, Option<String> folder, String suffix) {
    return newTaskTempFile(context, folder, new FileNameSpec("", suffix));
  }

  @Override
  public void setupJob(JobContext context) {}

  @Override
  public void commitJob(JobContext context, Seq<TaskCommitMessage> tasks) {}

  @Override
  public void abortJob(JobContext context) {}

  @Override
  public void setupTask(TaskAttemptContext context) {}

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void abortTask(TaskAttemptContext context) {}
}
