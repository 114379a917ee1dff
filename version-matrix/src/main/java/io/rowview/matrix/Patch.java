package io.rowview.matrix;

import java.util.Locale;

/** A unit of change to Spark that is applied whole or not at all. */
public enum Patch {
  VIEWS,
  FILLS,
  PARQUET,
  ORC,
  GROUP,
  WRITERS;

  /** The name in arguments, settings, logs and reports. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
