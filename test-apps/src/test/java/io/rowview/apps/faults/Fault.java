package io.rowview.apps.faults;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;

/**
 * What happens when a task reaches a step for the nth time, counted from 1. It travels to executors
 * as a session setting.
 */
public record Fault(Effect effect, Step step, int nth, int tasks, int attempts) {
  public static final String SETTING = "spark.apps.fault";
  public static final String MESSAGE = "planted fault";
  public static final int MEETING_TASKS = 8;

  private static final CountDownLatch MEETING = new CountDownLatch(MEETING_TASKS);

  /** What a fault does. */
  public enum Effect {
    THROW,
    /** Throws an {@code Error}, which a handler of exceptions would miss. */
    THROW_ERROR,
    /** Waits for {@link Stall}'s release, or until the task is killed. */
    STALL,
    /** Waits for {@link Stall}'s release, whatever happens. */
    STALL_DEAF,
    /** Cancels the job, and goes on once the task is told. For local mode. */
    CANCEL,
    /** Ends the executor's process at once. */
    HALT,
    /** Waits until eight tasks are here. Once in a JVM. */
    MEET
  }

  public static Fault of(Effect effect, Step step, int nth) {
    return new Fault(effect, step, nth, Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  /** Spares all but the first attempt of the first task. */
  public Fault once() {
    return new Fault(effect, step, nth, 1, 1);
  }

  public Fault inFirstAttempts(int count) {
    return new Fault(effect, step, nth, tasks, count);
  }

  public String encode() {
    return effect + " " + step + " " + nth + " " + tasks + " " + attempts;
  }

  static Fault decode(String text) {
    String[] words = text.split(" ", -1);
    return new Fault(
        Effect.valueOf(words[0]),
        Step.valueOf(words[1]),
        Integer.parseInt(words[2]),
        Integer.parseInt(words[3]),
        Integer.parseInt(words[4]));
  }

  boolean isDue(TaskContext task, Step reached, int count) {
    return reached == step
        && count == nth
        && task.partitionId() < tasks
        && task.stageAttemptNumber() == 0
        && task.attemptNumber() < attempts;
  }

  void strike(TaskContext task) throws IOException {
    switch (effect) {
      case THROW -> throw new IOException(MESSAGE);
      case THROW_ERROR -> throw new AssertionError(MESSAGE);
      case STALL -> Stall.enter(task::isInterrupted);
      case STALL_DEAF -> {
        Stall.enter(() -> false);
        Thread.interrupted();
      }
      case CANCEL -> {
        SparkContext.getOrCreate().cancelAllJobs();
        Stall.sleepUntil(task::isInterrupted);
      }
      case HALT -> Runtime.getRuntime().halt(1);
      case MEET -> meet();
    }
  }

  private static void meet() {
    MEETING.countDown();
    try {
      MEETING.await();
    } catch (InterruptedException e) {
      ExceptionUtils.rethrow(e);
    }
  }
}
