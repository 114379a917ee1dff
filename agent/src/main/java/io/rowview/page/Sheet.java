package io.rowview.page;

import java.util.List;
import java.util.Optional;

/** A summary as plain text in parts, for a terminal, a page or Spark's UI to show. */
public record Sheet(String title, List<Part> parts) {
  /**
   * Some sentences, and a table beneath them.
   *
   * @param heading empty for a part without one
   */
  public record Part(String heading, List<String> sentences, List<String> heads, List<Row> rows) {
    public static Part of(String heading, List<String> sentences) {
      return new Part(heading, sentences, List.of(), List.of());
    }
  }

  /** The first cell is the row's name. The notes are sentences that stand beneath it. */
  public record Row(List<String> cells, List<String> notes, Optional<Bar> bar) {}

  /** Stock Spark's CPU time, and how much of it is saved, in any one unit. */
  public record Bar(double stock, double leastSaved, double mostSaved) {}
}
