package io.rowview.engine.shuffle;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.LongDictionary;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * The partitions that Spark has given to values of one field, for a key that is computed from that
 * field alone, such as the year of a date.
 */
public final class RememberedIds implements PartitionIds {
  private static final int SLOTS = 1 << 13;

  private final KeyField field;
  private final long[] values = new long[SLOTS];
  private final int[] partitions = new int[SLOTS];

  private RememberedIds(KeyField field) {
    this.field = field;
    Arrays.fill(partitions, ASK_SPARK);
  }

  /**
   * For a field that is bound to rows of this many. The key must not tell how often it is asked.
   */
  public static PartitionIds of(Expression field, int fields) {
    Optional<KeyField> number = KeyField.of(field, fields).filter(key -> key.kind() != Kind.BYTES);
    return number.isPresent() ? new RememberedIds(number.get()) : NONE;
  }

  @Override
  public void fill(RowBlock rows, int[] ids) {
    for (int i = 0; i < rows.count(); i++) {
      long value = field.number(rows.bytes, rows.starts[i]);
      int slot = slotOf(value);
      ids[i] =
          values[slot] == value && !field.isNull(rows.bytes, rows.starts[i])
              ? partitions[slot]
              : ASK_SPARK;
    }
  }

  @Override
  public void learn(RowBlock rows, int index, int partition) {
    if (!field.isNull(rows.bytes, rows.starts[index])) {
      long value = field.number(rows.bytes, rows.starts[index]);
      values[slotOf(value)] = value;
      partitions[slotOf(value)] = partition;
    }
  }

  private static int slotOf(long value) {
    return LongDictionary.hash(value) & (SLOTS - 1);
  }
}
