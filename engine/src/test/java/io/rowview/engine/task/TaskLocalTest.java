package io.rowview.engine.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.testing.InTask;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskLocalTest {
  private final AtomicInteger made = new AtomicInteger();
  private final TaskLocal<Integer> numbers = new TaskLocal<>(task -> made.incrementAndGet());

  @Test
  void makesOneValueForEachTaskWhenFirstAsked() {
    for (int expected : List.of(1, 2)) {
      InTask.run(
          () -> {
            Task task = InTask.task();
            assertThat(numbers.ifAny(task)).isEmpty();
            assertThat(List.of(numbers.of(task), numbers.of(task))).containsOnly(expected);
            assertThat(numbers.ifAny(task)).contains(expected);
          });
    }
  }

  @Test
  void sharesItsValueAmongATasksThreads() {
    InTask.run(
        () -> {
          Task task = InTask.task();
          assertThat(IntStream.range(0, 1000).parallel().map(unused -> numbers.of(task)).boxed())
              .containsOnly(1);
        });
  }

  @Test
  void keepsNothingForATaskThatHasEnded() {
    Task ended;
    try (InTask running = new InTask()) {
      ended = InTask.task();
      assertThat(numbers.of(ended)).isOne();
    }
    assertThat(List.of(numbers.of(ended), numbers.of(ended))).containsExactly(2, 3);
    assertThat(numbers.ifAny(ended)).isEmpty();
  }

  @Test
  void mayMakeItsValueOfAnothers() {
    TaskLocal<String> texts = new TaskLocal<>(task -> "number " + numbers.of(task));
    InTask.run(() -> assertThat(texts.of(InTask.task())).isEqualTo("number 1"));
  }

  @Test
  void triesAgainAfterAFailureToMakeTheValue() {
    TaskLocal<Integer> quotients = new TaskLocal<>(task -> 6 / made.getAndIncrement());
    InTask.run(
        () -> {
          assertThatThrownBy(() -> quotients.of(InTask.task()))
              .isInstanceOf(ArithmeticException.class);
          assertThat(quotients.of(InTask.task())).isEqualTo(6);
        });
  }
}
