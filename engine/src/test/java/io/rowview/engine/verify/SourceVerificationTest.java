package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.column.Shape;
import io.rowview.engine.source.DecodingWatcher;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class SourceVerificationTest {
  private final SourceVerification verification = new SourceVerification();

  @Test
  void findsADecodedValueThatIsNotTheLibrarys() {
    Shape number = Shape.of(new StructType().add("n", "bigint")).orElseThrow().child(0);
    DecodingWatcher watcher = verification.decodingWatcher().orElseThrow();

    watcher.decoded(number, rowOf(1), rowOf(1), 0);

    assertThatThrownBy(() -> watcher.decoded(number, rowOf(1), rowOf(2), 0))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("other values");
  }

  @Test
  void findsARowInASorterThatIsNotSparks() {
    fillSorter(rowOf(1), rowOf(1));

    assertThatThrownBy(() -> fillSorter(rowOf(1), rowOf(2))).hasMessageContaining("other bytes");
  }

  private void fillSorter(UnsafeRow laidOut, UnsafeRow built) {
    verification.fillSorter(
        row -> {},
        (sorter, stockRows) -> {
          sorter.accept(laidOut);
          stockRows.orElseThrow().accept(built);
        });
  }

  private static UnsafeRow rowOf(long value) {
    UnsafeRowWriter writer = new UnsafeRowWriter(1);
    writer.reset();
    writer.write(0, value);
    return writer.getRow();
  }
}
