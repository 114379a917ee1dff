package io.rowview.estimate;

import java.util.Locale;

/** Why a write would stay as it is. */
enum Obstacle {
  DATABRICKS("it runs on Databricks, whose Spark is not Apache's"),
  HAS_ROWVIEW("it already runs with rowview, and its saving is for the command report to tell"),
  OLD_SPARK("its Spark is older than 3.5"),
  OLD_JAVA("its Java is older than 11"),
  NATIVE_ENGINE("a native engine writes its files"),
  HIVE_SERDE("a Hive SerDe writes its files"),
  OTHER_FORMAT("rowview has no encoder for its format"),
  UNSUPPORTED_SETTING("rowview does not serve its option encoding, locale or pretty"),
  OTHER_WRITER("its data source has a writer of its own"),
  NO_PLAN("the log has no SQL plan for it, as for the writes of an RDD");

  private final String cause;

  Obstacle(String cause) {
    this.cause = cause;
  }

  String cause() {
    return cause;
  }

  String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
