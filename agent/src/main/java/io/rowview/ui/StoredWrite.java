package io.rowview.ui;

import org.apache.spark.util.kvstore.KVIndex;

/** One write in Spark's store for its UI, which may keep it on disk as JSON. */
public final class StoredWrite {
  /** Counts the application's writes from 1. */
  @KVIndex public long number;

  public String[] cells = {};
  public String[] notes = {};
  public long cpuMillis;
  public long savedMillis;

  /** Of this write and all before it, which the store may have dropped. */
  public String total = "";
}
