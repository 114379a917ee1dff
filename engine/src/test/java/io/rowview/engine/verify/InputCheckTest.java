package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.column.Shape;
import io.rowview.engine.testing.InTask;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class InputCheckTest {
  @Test
  void requiresSparksOrderOfTies() {
    assertThatThrownBy(() -> compare(0, 12, 11, 23)).hasMessageContaining("column value");
  }

  @Test
  void takesTiesInAnyOrderAfterASpill() {
    assertThatCode(() -> compare(1, 12, 11, 23)).doesNotThrowAnyException();
  }

  @Test
  void stillRequiresTheOrderOfKeysAfterASpill() {
    assertThatThrownBy(() -> compare(1, 11, 23, 12)).hasMessageContaining("column key");
  }

  private static void compare(long spilled, Integer... given) {
    InTask.run(
        () -> {
          InputCheck check =
              new InputCheck(Shape.of(StructType.fromDDL("key int, value int")).orElseThrow());
          TaskContext.get().taskMetrics().incMemoryBytesSpilled(spilled);
          check.expectSorted(CollectionConverters.asScala(rows(11, 12, 23).iterator()), Set.of(0));
          rows(given).forEach(check.watcher()::write);
          check.compare();
        });
  }

  /** The first digit is the key, and the second the value. */
  private static List<InternalRow> rows(Integer... digits) {
    return Stream.of(digits)
        .<InternalRow>map(n -> new GenericInternalRow(new Object[] {n / 10, n % 10}))
        .toList();
  }
}
