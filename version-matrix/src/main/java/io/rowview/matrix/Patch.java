package io.rowview.matrix;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.StringJoiner;

/** A unit of change to Spark that is applied whole or not at all. */
public enum Patch {
  VIEWS,
  FILLS,
  PARQUET,
  ORC,
  GROUP,
  WRITERS,
  DELTA,
  ICEBERG,
  CSV,
  JSON,
  SCAN;

  /** Whether it has work only in the tasks that its library runs. */
  public boolean isForATableFormat() {
    return this == DELTA || this == ICEBERG;
  }

  /** The name in arguments, settings, logs and reports. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The patch of this name, in any letter case. */
  public static Patch named(String id) {
    for (Patch patch : values()) {
      if (patch.name().equalsIgnoreCase(id)) {
        return patch;
      }
    }
    throw new IllegalArgumentException(
        "unknown patch '" + id + "'; the patches are " + join(EnumSet.allOf(Patch.class)));
  }

  /** Patches as an argument lists them: {@code views+parquet}. */
  public static String join(Collection<Patch> patches) {
    StringJoiner ids = new StringJoiner("+").setEmptyValue("none");
    for (Patch patch : patches) {
      ids.add(patch.id());
    }
    return ids.toString();
  }
}
