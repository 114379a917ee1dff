package io.rowview.engine.verify;

import java.util.zip.CRC32C;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Checks that the rows which are laid out from columns have the very bytes of Spark's own. */
final class RebuiltCheck {
  private final CRC32C expected = new CRC32C();
  private final CRC32C given = new CRC32C();

  void expect(InternalRow built) {
    expected.update(((UnsafeRow) built).getBytes());
  }

  void see(UnsafeRow rebuilt) {
    given.update(rebuilt.getBytes());
  }

  void compare() {
    if (expected.getValue() != given.getValue()) {
      throw Mismatch.ofInput("the rows of a sort have other bytes");
    }
  }
}
