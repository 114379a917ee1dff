package io.rowview.engine.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Encodes a map as Spark does, which turns its keys into Java strings in a {@code HashMap}. */
final class MapWriter implements ValueWriter {
  private final NullableWriter values;
  private final HashMapOrder order = new HashMapOrder();

  MapWriter(NullableWriter values) {
    this.values = values;
  }

  @Override
  public void write(Column map, int position, BinaryOutput out) {
    int start = map.starts[position];
    int count = map.lengths[position];
    if (count > 0) {
      out.putNumber(count);
      if (HashMapOrder.serves(count) && tryOrder(map.children[0], start, count)) {
        writeInOrder(map, start, count, out);
      } else {
        writeThroughHashMap(map, start, count, out);
      }
    }
    out.putByte(0);
  }

  /** The bytes of an ASCII key are its characters, and so give the hash of its string. */
  private boolean tryOrder(Column keys, int start, int count) {
    Column stored = storeOf(keys);
    byte[] bytes = stored.bytes;
    int allBytes = 0;
    for (int i = 0; i < count; i++) {
      int key = placeOf(keys, start + i);
      int hash = 0;
      for (int at = stored.starts[key], end = at + stored.lengths[key]; at < end; at++) {
        hash = 31 * hash + bytes[at];
        allBytes |= bytes[at];
      }
      order.put(i, hash);
    }
    return allBytes >= 0 && order.trySort(count);
  }

  private void writeInOrder(Column map, int start, int count, BinaryOutput out) {
    Column stored = storeOf(map.children[0]);
    for (int place = 0; place < count; place++) {
      int entry = start + order.indexAt(place);
      int key = placeOf(map.children[0], entry);
      out.putBytes(stored.bytes, stored.starts[key], stored.lengths[key]);
      values.write(map.children[1], entry, out);
    }
  }

  /** Decoding a key also replaces its invalid bytes. */
  private void writeThroughHashMap(Column map, int start, int count, BinaryOutput out) {
    Column stored = storeOf(map.children[0]);
    Map<String, Integer> entries = new HashMap<>(count);
    for (int entry = start; entry < start + count; entry++) {
      int key = placeOf(map.children[0], entry);
      String text = new String(stored.bytes, stored.starts[key], stored.lengths[key], UTF_8);
      // Spark drops the earlier value, but only after it has had the chance to fail.
      if (entries.put(text, entry) != null) {
        throw new OddValue();
      }
    }
    for (Map.Entry<String, Integer> entry : entries.entrySet()) {
      byte[] key = entry.getKey().getBytes(UTF_8);
      out.putBytes(key, 0, key.length);
      values.write(map.children[1], entry.getValue(), out);
    }
  }

  private static Column storeOf(Column keys) {
    return Objects.requireNonNullElse(keys.dictionary, keys);
  }

  private static int placeOf(Column keys, int position) {
    if (keys.isNull(position)) {
      throw new OddValue();
    }
    return keys.dictionary == null ? position : keys.ids[position];
  }
}
