package io.rowview.apps.install;

import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;

/** A few writes that between them give every write patch work. */
enum Sample {
  PARQUET("views", "parquet"),
  PARTITIONED_ORC("views", "group", "orc", "writers"),
  PARTITIONED_JSON("views", "group", "writers");

  private final String patches;

  Sample(String... patches) {
    this.patches = String.join(" ", patches);
  }

  /** The patches that serve this write, if they are on. */
  List<String> patches() {
    return List.of(patches.split(" "));
  }

  Write write() {
    Write write = Write.of(name(), "select id, k, rec, grid from {NESTED}").set(Spark.WRITERS, 2);
    return switch (this) {
      case PARQUET -> write.smallPages();
      case PARTITIONED_ORC -> write.format("orc").partitionBy("k");
      case PARTITIONED_JSON -> write.format("json").partitionBy("k");
    };
  }
}
