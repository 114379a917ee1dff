package io.rowview.apps.faults;

import static io.rowview.apps.faults.Watchdog.require;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.TaskCompletionListener;

/** Follows one task through its steps: strikes its fault, and holds its threads to the rules. */
public final class TaskWatch {
  private static final Map<TaskContext, TaskWatch> RUNNING = new ConcurrentHashMap<>();
  private static volatile TaskWatch latest;

  private final TaskContext task = TaskContext.get();
  private final Thread taskThread = Thread.currentThread();
  private final ClassLoader loader = taskThread.getContextClassLoader();
  private final UserGroupInformation user = currentUser();
  private final String zone = SQLConf.get().sessionLocalTimeZone();
  private final Optional<Fault> fault =
      Optional.ofNullable(task.getLocalProperty(Fault.SETTING)).map(Fault::decode);
  private final Map<Step, Integer> counts = new ConcurrentHashMap<>();
  private final Set<Thread> otherThreads = ConcurrentHashMap.newKeySet();
  private final Set<String> openFiles = ConcurrentHashMap.newKeySet();
  private final AtomicInteger mostOpenFiles = new AtomicInteger();
  private volatile boolean settled;

  private TaskWatch() {}

  static void start() {
    TaskWatch watch = new TaskWatch();
    RUNNING.put(watch.task, watch);
    latest = watch;
    // Listeners run in reverse order, so this one sees what all others have left.
    TaskCompletionListener last = unused -> watch.end();
    watch.task.addTaskCompletionListener(last);
  }

  /** The task that started last in this JVM. */
  public static TaskWatch latest() {
    return latest;
  }

  static Optional<TaskWatch> current() {
    return Optional.ofNullable(TaskContext.get()).map(RUNNING::get);
  }

  /** Does nothing in a task that is not watched. */
  public static void reach(Step step) throws IOException {
    Optional<TaskWatch> watch = current();
    if (watch.isPresent()) {
      watch.get().arrive(step);
    }
  }

  public int count(Step step) {
    return counts.getOrDefault(step, 0);
  }

  public int mostOpenFiles() {
    return mostOpenFiles.get();
  }

  /** The threads that touched a file or the commit protocol, besides the task's own. */
  public Set<Thread> otherThreads() {
    return otherThreads;
  }

  void arrive(Step step) throws IOException {
    if (!Thread.currentThread().equals(taskThread) && otherThreads.add(Thread.currentThread())) {
      require(TaskContext.get() == task, "a writer thread carries the TaskContext");
      require(Thread.currentThread().getContextClassLoader() == loader, "and the class loader");
      require(currentUser().equals(user), "and the Hadoop user");
      require(SQLConf.get().sessionLocalTimeZone().equals(zone), "and the SQLConf");
    }
    require(!settled || Thread.currentThread().equals(taskThread), "no thread outlives the task");
    int count = counts.merge(step, 1, Integer::sum);
    if (fault.isPresent() && fault.get().isDue(task, step, count)) {
      fault.get().strike(task);
    }
  }

  void opened(String file) {
    require(openFiles.add(file), "two open files never share a path");
    mostOpenFiles.accumulateAndGet(openFiles.size(), Math::max);
  }

  void closed(String file) {
    openFiles.remove(file);
  }

  /** The commit protocol is asked to commit the task, or to abort it. */
  void settle(boolean committing) {
    require(Thread.currentThread().equals(taskThread), "the task's own thread commits or aborts");
    if (committing) {
      require(!settled, "a task commits once, and not after an abort");
      require(openFiles.isEmpty(), "every file is closed before commitTask");
    } else {
      require(otherThreads.stream().noneMatch(Thread::isAlive), "threads end before abortTask");
    }
    settled = true;
  }

  private void end() {
    RUNNING.remove(task);
    require(otherThreads.stream().noneMatch(Thread::isAlive), "threads end with the task");
    // Spark looks for leaks only in tasks that succeed.
    long held = heldByConsumers();
    require(held == 0, "a task frees its memory, but holds " + held + " bytes");
  }

  /**
   * The manager's own total also has what it had set aside for a request whose spill then failed.
   */
  private long heldByConsumers() {
    try {
      Set<?> consumers = (Set<?>) FieldUtils.readField(task.taskMemoryManager(), "consumers", true);
      return consumers.stream().mapToLong(consumer -> ((MemoryConsumer) consumer).getUsed()).sum();
    } catch (IllegalAccessException e) {
      throw new LinkageError("TaskMemoryManager.consumers", e);
    }
  }

  private static UserGroupInformation currentUser() {
    try {
      return UserGroupInformation.getCurrentUser();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
