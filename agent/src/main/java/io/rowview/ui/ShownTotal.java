package io.rowview.ui;

import org.apache.spark.util.kvstore.KVIndex;

/** The tab's sentences on the whole application, with the writes that the store has dropped. */
public final class ShownTotal {
  /** There is only one. */
  @KVIndex public int number;

  public String[] sentences = {};
}
