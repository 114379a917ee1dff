package io.rowview.engine.shuffle;

import io.rowview.engine.column.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;

/** Spark's hash partitioning, a key at a time. Each key's hash is the seed of the next. */
public final class HashIds implements PartitionIds {
  private static final int SEED = 42;

  private final List<KeyField> keys;
  private final int partitions;

  private HashIds(List<KeyField> keys, int partitions) {
    this.keys = keys;
    this.partitions = partitions;
  }

  /** For keys that are bound to rows of this many fields. */
  public static PartitionIds of(List<Expression> keys, int fields, int partitions) {
    List<KeyField> plain =
        keys.stream().map(key -> KeyField.of(key, fields)).flatMap(Optional::stream).toList();
    return plain.size() == keys.size() ? new HashIds(plain, partitions) : NONE;
  }

  @Override
  public void fill(RowBlock rows, int[] ids) {
    Arrays.fill(ids, 0, rows.count(), SEED);
    for (KeyField key : keys) {
      if (!mix(key, rows, ids)) {
        NONE.fill(rows, ids);
        return;
      }
    }
    for (int i = 0; i < rows.count(); i++) {
      int rest = ids[i] % partitions;
      ids[i] = rest + (partitions & rest >> (Integer.SIZE - 1));
    }
  }

  /** Returns false at a null where the plan allows none, which Spark does not look for. */
  private static boolean mix(KeyField key, RowBlock rows, int[] hashes) {
    byte[] bytes = rows.bytes;
    Kind kind = key.kind();
    for (int i = 0; i < rows.count(); i++) {
      int row = rows.starts[i];
      if (key.isNull(bytes, row)) {
        if (!key.nullable()) {
          return false;
        }
      } else if (kind == Kind.BYTES) {
        long start = (long) Platform.BYTE_ARRAY_OFFSET + key.start(bytes, row);
        hashes[i] = Murmur3_x86_32.hashUnsafeBytes(bytes, start, key.length(bytes, row), hashes[i]);
      } else if (kind.width() == Long.BYTES) {
        hashes[i] = Murmur3_x86_32.hashLong(key.number(bytes, row), hashes[i]);
      } else {
        hashes[i] = Murmur3_x86_32.hashInt((int) key.number(bytes, row), hashes[i]);
      }
    }
    return true;
  }
}
