package io.rowview.summary;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;

import io.rowview.report.TaskReport;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The sum of many task reports. A task that did not succeed is counted, and adds nothing else. */
public final class Tally {
  /** Some tasks, and the rows that they wrote. */
  public record Share(long tasks, long rows) {
    private static final Share NONE = new Share(0, 0);
    private static final Comparator<Share> MOST_FIRST =
        comparing(Share::rows, reverseOrder()).thenComparing(Share::tasks, reverseOrder());

    private Share plus(Share other) {
      return new Share(tasks + other.tasks, sum(rows, other.rows));
    }
  }

  /** The tasks that ran one set of patches on one kind of input. */
  public record Route(String patches, String source, Share share) {
    public boolean isStock() {
      return patches.equals(STOCK);
    }

    public String name() {
      return isStock() ? STOCK : patches + " from " + source;
    }
  }

  /** The tasks that one patch declined for one reason, with the first one's detail. */
  public record Decline(String patch, String code, String example, Share share) {}

  private static final String STOCK = "stock";

  private final Map<String, Route> routes = new TreeMap<>();
  private final Map<String, Decline> declines = new TreeMap<>();
  private final Map<String, Long> millis = new TreeMap<>();
  private final Set<String> versions = new TreeSet<>();
  private Share written = Share.NONE;
  private long files;
  private long bytes;
  private long failed;
  private long verified;
  private long stockEncoderRows;
  private long cpuMillis;
  private long savedMillis;

  public void add(TaskReport task) {
    versions.add(task.version());
    if (!task.succeeded()) {
      failed++;
      return;
    }
    Share share = new Share(1, task.output().rows());
    written = written.plus(share);
    files = sum(files, task.output().files());
    bytes = sum(bytes, task.output().bytes());
    stockEncoderRows = sum(stockEncoderRows, task.effect().stockEncoderRows());
    cpuMillis = sum(cpuMillis, task.effect().cpuMillis());
    savedMillis = sum(savedMillis, task.effect().estimatedSavingMillis());
    verified += task.verify() ? 1 : 0;
    task.millis().forEach((stage, spent) -> millis.merge(stage, spent, Tally::sum));
    String patches = task.patches().isEmpty() ? STOCK : String.join("+", task.patches());
    Route route = new Route(patches, task.batches() ? "batches" : "rows", share);
    routes.merge(
        route.name(),
        route,
        (old, unused) -> new Route(patches, old.source, old.share.plus(share)));
    task.declined().forEach((patch, reason) -> addDecline(patch, reason, share));
  }

  private void addDecline(String patch, String reason, Share share) {
    String code = codeOf(reason);
    String detail = reason.substring(reason.indexOf(':') + 1).strip();
    declines.merge(
        patch + " " + code,
        new Decline(patch, code, detail, share),
        (old, unused) -> new Decline(patch, code, old.example, old.share.plus(share)));
  }

  /** The code of a reason that reads {@code code: detail}. */
  public static String codeOf(String reason) {
    return reason.split(":", 2)[0].strip();
  }

  /** Counts are never negative, so a negative sum has overflowed. */
  private static long sum(long left, long right) {
    return left + right < 0 ? Long.MAX_VALUE : left + right;
  }

  /** Those with the most rows first. */
  public List<Route> routes() {
    return routes.values().stream().sorted(comparing(Route::share, Share.MOST_FIRST)).toList();
  }

  /** Those that cost the most rows first. */
  public List<Decline> declines() {
    return declines.values().stream().sorted(comparing(Decline::share, Share.MOST_FIRST)).toList();
  }

  public Map<String, Long> millis() {
    return millis;
  }

  public Set<String> versions() {
    return versions;
  }

  public Share written() {
    return written;
  }

  public long files() {
    return files;
  }

  public long bytes() {
    return bytes;
  }

  public long stockEncoderRows() {
    return stockEncoderRows;
  }

  public long cpuMillis() {
    return cpuMillis;
  }

  /** An estimate. */
  public long savedMillis() {
    return savedMillis;
  }

  public long failed() {
    return failed;
  }

  public long verified() {
    return verified;
  }
}
