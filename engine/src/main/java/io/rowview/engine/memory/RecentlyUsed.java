package io.rowview.engine.memory;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps the values that were asked for last. Threads may share it. */
public final class RecentlyUsed<K, V> {
  /** The least recently used comes first. */
  private final Map<K, V> known = new LinkedHashMap<>(16, 0.75f, true);

  /** Makes the value if it is not there, and then keeps no more than so many. */
  public synchronized V get(K key, Function<K, V> maker, int most) {
    V value = known.computeIfAbsent(key, maker);
    while (known.size() > most) {
      known.remove(known.keySet().iterator().next());
    }
    return value;
  }
}
