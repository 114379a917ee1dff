package io.rowview.plan.stage;

import io.rowview.engine.memory.RecentlyUsed;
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

  private final RecentlyUsed<Use, V> known = new RecentlyUsed<>();

  V of(GeneratedStage stage, Object purpose, Function<String, V> fromSource) {
    Use use = new Use(stage.source(), Thread.currentThread().getContextClassLoader(), purpose);

    int most = SparkEnv.get().conf().getInt("spark.sql.codegen.cache.maxEntries", 100);
    return known.get(use, unused -> fromSource.apply(use.source()), most);
  }
}
