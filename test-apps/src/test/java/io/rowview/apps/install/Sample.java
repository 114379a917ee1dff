package io.rowview.apps.install;

import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.stream.Stream;

/** A few writes that between them give every write patch work. */
enum Sample {
  PARQUET("views", "parquet", "scan"),
  PARTITIONED_ORC("views", "group", "orc", "writers"),
  PARTITIONED_JSON("views", "group", "writers", "json"),
  CSV("views", "csv");

  private final String patches;

  Sample(String... patches) {
    this.patches = String.join(" ", patches);
  }

  /** Those of the patches that are on which serve this write. */
  List<String> patchesAmong(List<String> on) {
    // Behind Spark's own sort there are no batches, and an encoder has no use for row views.
    boolean viewsAreIdle =
        ((this == PARTITIONED_ORC && on.contains("orc"))
                || (this == PARTITIONED_JSON && on.contains("json")))
            && !on.contains("group");
    return Stream.of(patches.split(" "))
        .filter(patch -> on.contains(patch) && !(viewsAreIdle && patch.equals("views")))
        .toList();
  }

  Write write() {
    Write write = Write.of(name(), "select id, k, rec, grid from {NESTED}").set(Spark.WRITERS, 2);
    return switch (this) {
      case PARQUET -> write.smallPages();
      case PARTITIONED_ORC -> write.format("orc").partitionBy("k");
      case PARTITIONED_JSON -> write.format("json").partitionBy("k");
      case CSV -> Write.of(name(), "select id, k from {NESTED}").format("csv");
    };
  }
}
