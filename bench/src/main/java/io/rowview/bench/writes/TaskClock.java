package io.rowview.bench.writes;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** The sum of Spark's {@code executorCpuTime} over all tasks so far. */
public final class TaskClock extends SparkListener {
  private final SparkContext spark;
  private final AtomicLong nanos = new AtomicLong();

  private TaskClock(SparkContext spark) {
    this.spark = spark;
  }

  public static TaskClock startedIn(SparkContext spark) {
    TaskClock clock = new TaskClock(spark);
    spark.addSparkListener(clock);
    return clock;
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.taskMetrics() != null) {
      nanos.addAndGet(end.taskMetrics().executorCpuTime());
    }
  }

  public long nanos() {
    try {
      spark.listenerBus().waitUntilEmpty();
    } catch (TimeoutException stuck) {
      throw new IllegalStateException("Spark's listeners did not catch up", stuck);
    }
    return nanos.get();
  }
}
