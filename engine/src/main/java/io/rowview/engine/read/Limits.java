package io.rowview.engine.read;

import io.rowview.engine.column.Column;

/**
 * The checks that the JVM makes of each array access in a vector's getters, for a whole column at
 * once. Each gathers sign bits, which the JIT does in vector registers, and looks at the nulls only
 * if it has found something, since what lies under a null is garbage.
 */
final class Limits {
  private Limits() {}

  static boolean idsAreBelow(int entries, Column column, int count) {
    int[] ids = column.ids;
    int last = entries - 1;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= ids[i] | (last - ids[i]);
    }
    if (signs >= 0 || !column.hasNulls) {
      return signs >= 0;
    }
    byte[] nulls = column.nulls;
    signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= (ids[i] | (last - ids[i])) & (nulls[i] - 1);
    }
    return signs >= 0;
  }

  static boolean rangesEndBy(int limit, Column column, int count) {
    int[] starts = column.starts;
    int[] lengths = column.lengths;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= signsOf(starts[i], lengths[i], limit);
    }
    if (signs >= 0 || !column.hasNulls) {
      return signs >= 0;
    }
    byte[] nulls = column.nulls;
    signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= signsOf(starts[i], lengths[i], limit) & (nulls[i] - 1);
    }
    return signs >= 0;
  }

  private static int signsOf(int start, int length, int limit) {
    int end = start + length;
    return start | length | end | (limit - end);
  }
}
