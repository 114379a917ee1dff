package io.rowview.testing;

import org.apache.spark.TaskContext$;

/** Makes this thread a Spark task in which every patch is installed, until closed. */
public final class InTask implements AutoCloseable {
  public InTask() {
    TaskContext$.MODULE$.setTaskContext(TaskContext$.MODULE$.empty());
  }

  public static void run(Runnable body) {
    try (InTask task = new InTask()) {
      body.run();
    }
  }

  @Override
  public void close() {
    TaskContext$.MODULE$.unset();
  }
}
