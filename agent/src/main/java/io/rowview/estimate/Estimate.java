package io.rowview.estimate;

import static java.util.Comparator.comparing;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What rowview would save in some applications, with the greatest savings first. */
public final class Estimate {
  final List<Application> applications;
  final List<Map.Entry<String, Sum>> tables;
  final Sum total = new Sum();
  final double cpu;

  /** The names of those that write each table, with the greatest saving first. */
  final Map<String, Set<String>> writers = new HashMap<>();

  Estimate(List<Application> found) {
    applications = found.stream().sorted(comparing(Application::total, Sum.MOST_FIRST)).toList();
    cpu = found.stream().mapToDouble(application -> application.cpu).sum();
    Map<String, Sum> byTable = new TreeMap<>();
    for (Application application : found) {
      application.tables.forEach(
          (table, sum) -> byTable.computeIfAbsent(table, unused -> new Sum()).add(sum));
      total.add(application.total());
    }
    tables = ranked(byTable);
    for (Application application : applications) {
      String name = application.name.isEmpty() ? application.id : application.name;
      application
          .tables
          .keySet()
          .forEach(
              table -> writers.computeIfAbsent(table, unused -> new LinkedHashSet<>()).add(name));
    }
  }

  static List<Map.Entry<String, Sum>> ranked(Map<String, Sum> tables) {
    return tables.entrySet().stream().sorted(Map.Entry.comparingByValue(Sum.MOST_FIRST)).toList();
  }

  List<String> writersOf(String table) {
    return List.copyOf(writers.getOrDefault(table, Set.of()));
  }

  public boolean isEmpty() {
    return applications.isEmpty();
  }

  static long millis(double nanos) {
    return Math.round(nanos / 1e6);
  }
}
