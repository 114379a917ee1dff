package io.rowview.page;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A summary as plain text in parts, for a terminal, a page or Spark's UI to show. */
public record Sheet(String title, List<Part> parts) {
  /** Nobody reads a longer table, and a browser is slow to sort it. */
  public static final int MOST_ROWS = 2000;

  /**
   * Some sentences, and a chart and a table beneath them.
   *
   * @param heading empty for a part without one
   * @param isSeries whether the chart has every row in its order, and not only the costliest
   */
  public record Part(
      String heading,
      List<String> sentences,
      List<String> heads,
      List<Row> rows,
      boolean isSeries) {
    public static Part of(String heading, List<String> sentences) {
      return new Part(heading, sentences, List.of(), List.of(), false);
    }
  }

  /** The first cell is the row's name. The notes are sentences that stand beneath it. */
  public record Row(List<Cell> cells, List<String> notes, Optional<Bar> bar) {}

  /**
   * One value in a table.
   *
   * @param amount what it is sorted by, unless that is its text
   * @param link empty for none
   */
  public record Cell(String text, OptionalLong amount, String link) {
    public static final Comparator<Cell> ORDER =
        Comparator.<Cell>comparingLong(cell -> cell.amount.orElse(0)).thenComparing(Cell::text);

    public static Cell of(String text) {
      return new Cell(text, OptionalLong.empty(), "");
    }

    public static Cell of(String text, long amount) {
      return new Cell(text, OptionalLong.of(amount), "");
    }
  }

  /** Stock Spark's CPU time, and how much of it is saved, in any one unit and in words. */
  public record Bar(double stock, double leastSaved, double mostSaved, String figures) {}
}
