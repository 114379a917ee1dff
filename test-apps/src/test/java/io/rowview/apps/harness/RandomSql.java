package io.rowview.apps.harness;

import java.util.regex.Pattern;

/**
 * Shorthand for repeatable random data in a query over {@code range}: {@code #N} is a number from 0
 * to N - 1, and {@code ?(value)} is null in one row of seven. Each use draws independently.
 */
final class RandomSql {
  private static final Pattern SHORTHAND = Pattern.compile("#(\\d+)|\\?\\(");

  private RandomSql() {}

  static String expand(String query) {
    return SHORTHAND
        .matcher(query)
        .replaceAll(
            use ->
                use.group(1) == null
                    ? "if(" + draw(use.start(), "7") + " = 0, null, "
                    : draw(use.start(), use.group(1)));
  }

  private static String draw(int seed, String bound) {
    return "pmod(xxhash64(id, " + seed + "), " + bound + ")";
  }
}
