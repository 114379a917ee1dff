package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.testing.BareEnv;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.WriteDecorators;
import org.apache.spark.TaskContext;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** What the tests of {@code verify} share: a verified task on this thread, for each test. */
abstract class Verified {
  private final BareEnv env = new BareEnv();
  private final InTask task = new InTask(InTask.VERIFIED);
  final WriteDecorators decorators = InTask.write().decorators();

  @AfterEach
  final void endTask() {
    task.close();
    env.close();
  }

  static void assertCatches(ThrowingCallable work, String subject, String difference) {
    assertThatThrownBy(work)
        .isExactlyInstanceOf(IllegalStateException.class)
        .hasMessage(Mismatch.of(subject, difference).getMessage());
  }

  static void assertCatchesInInput(ThrowingCallable work, String difference) {
    assertCatches(work, "the task's input", difference);
  }

  /** As Spark's sort notes it. */
  static void spill() {
    TaskContext.get().taskMetrics().incMemoryBytesSpilled(1);
  }
}
