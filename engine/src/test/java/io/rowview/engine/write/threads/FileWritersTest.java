package io.rowview.engine.write.threads;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.format.FormatPool;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.route.KeyChanges;
import io.rowview.engine.write.route.Router;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileWritersTest {
  private final FakeWrite write = new FakeWrite();

  @Test
  void writesFilesAtOnceAndNeverOnTheTasksThread() {
    CyclicBarrier allOpen = new CyclicBarrier(3);
    write.beforeValue =
        value -> {
          try {
            allOpen.await(1, TimeUnit.MINUTES);
          } catch (Exception alone) {
            throw new AssertionError(alone);
          }
        };
    assertThat(writeWith(3, FakeWrite.rows(1, 2, 3), null)).isNull();
    assertThat(write.writingThreads)
        .hasSize(3)
        .doesNotContain(Thread.currentThread())
        .noneMatch(Thread::isAlive);
    assertThat(write.reportedFiles).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aFailingFileIsNamedAndNotReportedAsClosed(int writers) {
    write.beforeValue = value -> assertThat(value).isNotEqualTo(1);
    assertThat(writeWith(writers, FakeWrite.rows(1, 2, 3), null))
        .hasMessage("0001 k=2")
        .hasCauseInstanceOf(AssertionError.class);
    assertThat(write.reportedFiles).doesNotContain("0001 k=2");
  }

  @Test
  void aQueuedRowsErrorComesBeforeThatOfTheInput() {
    write.beforeValue = value -> assertThat(value).isNotEqualTo(1);
    assertThat(writeWith(3, FakeWrite.rows(1, 1), new ArithmeticException()))
        .hasMessage("0000 k=1");
  }

  @Test
  void theInputsErrorStandsIfEveryQueuedRowCanBeWritten() {
    RuntimeException ofInput = new ArithmeticException();
    assertThat(writeWith(3, FakeWrite.rows(1, 2), ofInput)).isSameAs(ofInput);
    assertThat(write.writingThreads).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void theExecutorHasALimitedNumberOfThreadsToGive() {
    long taken =
        IntStream.range(0, 100).filter(i -> WriterThreadQuota.tryTake(FormatPool.NONE)).count();
    LongStream.range(0, taken).forEach(i -> WriterThreadQuota.give(FormatPool.NONE));
    assertThat(taken).isEqualTo(64);
  }

  /** Returns what the task would throw. */
  private Throwable writeWith(int writers, List<InternalRow> rows, RuntimeException afterRows) {
    try (InTask task = new InTask(Map.of("spark.rowview.writers", String.valueOf(writers)))) {
      Router router = new Router(InTask.write(), write, write);
      try {
        rows.forEach(KeyChanges.before(router, write)::write);
        if (afterRows != null) {
          throw afterRows;
        }
        router.finish();
        return null;
      } catch (RuntimeException failure) {
        return router.abort(failure);
      }
    }
  }
}
