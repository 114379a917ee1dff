package io.rowview.runtime;

import java.util.Locale;

/**
 * Why a patch left a write to Spark. The codes are stable: reports and dashboards match on them.
 */
public enum Reason {
  UNKNOWN_BUILD,
  SWITCHED_OFF,
  BAD_SETTING,
  RETRY,
  CUSTOM_WRITE_SUPPORT,
  V2_PAGES,
  VARIANT_SHREDDING,
  UNSUPPORTED_TYPE,
  UNSUPPORTED_FORMAT,
  UNSUPPORTED_SETTING,
  UNMATCHED_CODEC,
  NOT_PASS_THROUGH,
  UNKNOWN_CONSUMER,
  UNKNOWN_TRACKER,
  CONCURRENT_WRITERS,
  VIEW_SLOWER,
  SMALL_TASK,
  NO_WRITE_SORT,
  OTHER_SORT_KEYS,
  KEY_TYPE,
  SINGLE_FILE,
  POOL_FULL,
  UNVERIFIABLE,
  CONTROL;

  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String because(String detail) {
    return code() + ": " + detail;
  }
}
