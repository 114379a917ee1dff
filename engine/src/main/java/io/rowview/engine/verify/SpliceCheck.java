package io.rowview.engine.verify;

import io.rowview.engine.splice.SpliceWatcher;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;

/** Checks that splices leave a row with the very bytes that Spark's code does. */
final class SpliceCheck implements SpliceWatcher {
  private byte[] before = {};
  private byte[] spliced = {};

  @Override
  public void accept(UnsafeRowWriter writer, int step) {
    byte[] now = Arrays.copyOf(writer.getBuffer(), writer.totalSize());
    if (step == BEGUN) {
      before = now;
    } else if (step == SPLICED) {
      spliced = now;
      System.arraycopy(before, 0, writer.getBuffer(), 0, before.length);
      writer.increaseCursor(before.length - now.length);
    } else if (!Arrays.equals(spliced, now)) {
      throw Mismatch.ofInput("a spliced row has other bytes");
    }
  }
}
