package io.rowview.estimate;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What rowview would save in some applications, with the greatest savings first. */
public final class Estimate {
  final List<Application> applications;
  final List<Map.Entry<String, Sum>> tables;
  final Sum total = new Sum();
  final double cpu;
  final long malformedLines;
  final long oversizedLines;

  Estimate(List<Application> found, long malformedLines, long oversizedLines) {
    this.malformedLines = malformedLines;
    this.oversizedLines = oversizedLines;
    applications = found.stream().sorted(comparing(Application::total, Sum.MOST_FIRST)).toList();
    cpu = found.stream().mapToDouble(application -> application.cpu).sum();
    Map<String, Sum> byTable = new TreeMap<>();
    for (Application application : found) {
      application.tables.forEach(
          (table, sum) -> byTable.computeIfAbsent(table, unused -> new Sum()).add(sum));
      total.add(application.total());
    }
    tables = ranked(byTable);
  }

  static List<Map.Entry<String, Sum>> ranked(Map<String, Sum> tables) {
    return tables.entrySet().stream().sorted(Map.Entry.comparingByValue(Sum.MOST_FIRST)).toList();
  }

  public boolean isEmpty() {
    return applications.isEmpty();
  }

  static long millis(double nanos) {
    return Math.round(nanos / 1e6);
  }
}
