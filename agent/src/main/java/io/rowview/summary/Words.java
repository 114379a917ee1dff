package io.rowview.summary;

import java.util.List;
import java.util.Locale;

/** Numbers and lists as summaries print them, in any locale. */
public final class Words {
  private Words() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** In seconds, minutes or hours, whichever reads best. */
  public static String duration(long millis) {
    double seconds = millis / 1000.0;
    return seconds < 120
        ? String.format(Locale.ROOT, "%.1f s", seconds)
        : seconds < 3600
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

  public static String skipped(long malformedLines, long oversizedLines) {
    return String.format(
        "Skipped %s and %s.",
        count(malformedLines, "torn or foreign line"), count(oversizedLines, "oversized line"));
  }

  public static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
  }
}
