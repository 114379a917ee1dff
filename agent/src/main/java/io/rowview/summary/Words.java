package io.rowview.summary;

import java.util.List;
import java.util.Locale;

/** Numbers and lists as summaries print them, in any locale. */
public final class Words {
  /** Stands for a table or an application that has no name. */
  public static final String UNKNOWN = "unknown";

  private static final int MOST_LISTED = 3;
  private static final List<String> SIZES = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Words() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** In the unit that reads best. */
  public static String duration(long millis) {
    if (Math.abs(millis) < 100) {
      return millis + " ms";
    }
    double seconds = millis / 1000.0;
    return Math.abs(seconds) < 120
        ? String.format(Locale.ROOT, "%.1f s", seconds)
        : Math.abs(seconds) < 3600
            ? String.format(Locale.ROOT, "%.1f min", seconds / 60)
            : String.format(Locale.ROOT, "%,.1f h", seconds / 3600);
  }

  /** As in "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** The first few, as in "a, b, c and others". */
  public static String some(List<String> items) {
    return items.size() <= MOST_LISTED
        ? list(items)
        : String.join(", ", items.subList(0, MOST_LISTED)) + " and others";
  }

  /** In the units of Spark's UI. */
  public static String size(long bytes) {
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return power == 0
        ? count(bytes, "byte")
        : String.format(
            Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * power)), SIZES.get(power - 1));
  }

  public static String application(String name, String id) {
    return name.isEmpty() || name.equals(id) ? id : name + " (" + id + ")";
  }

  /** A sentence if a table leaves rows out. */
  public static List<String> shown(int rows, int all) {
    return rows == all
        ? List.of()
        : List.of(
            String.format(
                "These are the %s costliest of %s. With --json, all are listed.",
                number(rows), number(all)));
  }

  public static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
  }
}
