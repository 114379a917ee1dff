package io.rowview.plan.stage;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of as many stages as Spark's cache of generated code has entries. They take no
 * place in that cache, where they would push out Spark's own classes.
 */
final class RecentStages<V> {
  /** The same source may name other classes under another loader. */
  private record Use(String source, @Nullable ClassLoader loader, Object purpose) {}

  /** The least recently used comes first. */
  private final Map<Use, V> known = new LinkedHashMap<>(16, 0.75f, true);

  synchronized V of(GeneratedStage stage, Object purpose, Function<String, V> fromSource) {
    Use use = new Use(stage.source(), Thread.currentThread().getContextClassLoader(), purpose);
    V value = known.computeIfAbsent(use, unused -> fromSource.apply(use.source()));
    int most = SparkEnv.get().conf().getInt("spark.sql.codegen.cache.maxEntries", 100);
    while (known.size() > most) {
      known.remove(known.keySet().iterator().next());
    }
    return value;
  }
}
