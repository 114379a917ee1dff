package io.rowview.engine.write.threads;

import io.rowview.engine.host.Unchecked;
import io.rowview.report.CpuClock;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.function.LongConsumer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.sql.internal.SQLConf;
import scala.Function0;

/** What code on a task's thread may look up there, for other threads to take on. */
final class TaskIdentity {
  private final TaskContext context = TaskContext.get();
  private final SQLConf conf = SQLConf.get();
  private final UserGroupInformation user;
  private final LongConsumer spentCpuNanos;

  /** Each thread tells of its CPU time as it ends, since Spark counts only the task's own. */
  TaskIdentity(LongConsumer spentCpuNanos) {
    this.spentCpuNanos = spentCpuNanos;
    try {
      user = UserGroupInformation.getCurrentUser();
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  /** A new thread inherits the context class loader. */
  Thread newThread(Runnable work) {
    Function0<Boolean> inConf =
        () -> {
          work.run();
          return true;
        };
    PrivilegedAction<Boolean> asUser = () -> SQLConf.withExistingConf(conf, inConf);
    Thread thread =
        new Thread(
            () -> {
              TaskContext$.MODULE$.setTaskContext(context);
              user.doAs(asUser);
              spentCpuNanos.accept(CpuClock.nanos());
            },
            "rowview writer for task " + context.taskAttemptId());
    thread.setDaemon(true);
    return thread;
  }
}
