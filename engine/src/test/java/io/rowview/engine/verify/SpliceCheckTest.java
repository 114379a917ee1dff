package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.rowview.engine.splice.SpliceWatcher;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.junit.jupiter.api.Test;

class SpliceCheckTest {
  private final UnsafeRowWriter writer = new UnsafeRowWriter(2);
  private final SpliceCheck check = new SpliceCheck();

  @Test
  void acceptsTheSameBytes() {
    writeTwice(() -> writer.write(1, new byte[] {1}), () -> writer.write(1, new byte[] {1}));

    assertThat(writer.getRow().getSizeInBytes()).isEqualTo(4 * Long.BYTES);
  }

  @Test
  void findsAnotherValueAndANullThatSparkDoesNotWrite() {
    assertThatIllegalStateException()
        .isThrownBy(() -> writeTwice(() -> writer.write(1, 5L), () -> writer.write(1, 6L)));
    assertThatIllegalStateException()
        .isThrownBy(() -> writeTwice(() -> writer.setNullAt(1), () -> writer.write(1, 0L)));
  }

  private void writeTwice(Runnable spliced, Runnable bySpark) {
    writer.reset();
    writer.zeroOutNullBytes();
    check.accept(writer, SpliceWatcher.BEGUN);
    spliced.run();
    check.accept(writer, SpliceWatcher.SPLICED);
    bySpark.run();
    check.accept(writer, SpliceWatcher.WRITTEN_BY_SPARK);
  }
}
