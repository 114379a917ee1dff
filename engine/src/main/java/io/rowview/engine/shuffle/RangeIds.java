package io.rowview.engine.shuffle;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Spark's range partitioning, for the rows that the first eight bytes of the first key place. A
 * row's partition is the number of bounds that lie before it.
 */
public final class RangeIds implements PartitionIds {
  private final KeyField key;
  private final boolean descending;
  private final long prefixOfNull;

  /** Those of the bounds, and then one that no prefix lies after. */
  private final long[] prefixes;

  private RangeIds(KeyField key, SortOrder first, List<UnsafeRow> bounds) {
    this.key = key;
    this.descending = !first.isAscending();
    this.prefixOfNull =
        first.nullOrdering() == NullsFirst$.MODULE$ ? Long.MIN_VALUE : Long.MAX_VALUE;
    this.prefixes = new long[bounds.size() + 1];
    for (int i = 0; i < bounds.size(); i++) {
      UnsafeRow bound = bounds.get(i);
      prefixes[i] =
          prefixOf(KeyField.at(0, bound.numFields(), key.kind(), true), bound.getBytes(), 0);
    }
    prefixes[bounds.size()] = Long.MAX_VALUE;
  }

  /**
   * For an order that is bound to rows of this many fields. Spark computes every key of every row,
   * so none may be computed: it could fail.
   *
   * @param bounds rows of the keys, as the driver has chosen them
   */
  public static PartitionIds of(List<SortOrder> order, int fields, List<UnsafeRow> bounds) {
    List<Optional<KeyField>> keys =
        order.stream().map(each -> KeyField.of(each.child(), fields)).toList();
    return keys.stream().allMatch(Optional::isPresent) && !keys.isEmpty()
        ? new RangeIds(keys.get(0).orElseThrow(), order.get(0), bounds)
        : NONE;
  }

  @Override
  public void fill(RowBlock rows, int[] ids) {
    for (int i = 0; i < rows.count(); i++) {
      long prefix = prefixOf(key, rows.bytes, rows.starts[i]);
      int before = boundsBefore(prefix);
      ids[i] =
          prefixes[before] == prefix || key.isNull(rows.bytes, rows.starts[i]) ? ASK_SPARK : before;
    }
  }

  /** The search takes the same steps for any prefix, so the processor has no branch to guess. */
  private int boundsBefore(long prefix) {
    int low = 0;
    for (int span = prefixes.length; span > 1; ) {
      int half = span >>> 1;
      low = prefixes[low + half - 1] < prefix ? low + half : low;
      span -= half;
    }
    return low;
  }

  /** A signed number that never contradicts the order. */
  private long prefixOf(KeyField field, byte[] bytes, int row) {
    if (field.isNull(bytes, row)) {
      return prefixOfNull;
    }
    long prefix =
        field.kind() == Kind.BYTES
            ? Long.MIN_VALUE
                ^ Long.reverseBytes(
                    RawArrays.head(bytes, field.start(bytes, row), field.length(bytes, row)))
            : field.number(bytes, row);
    return descending ? ~prefix : prefix;
  }
}
