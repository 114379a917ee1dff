package io.rowview.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import io.rowview.page.Html;
import io.rowview.page.Sheet;
import java.lang.reflect.Method;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.ui.PagedDataSource;
import org.apache.spark.ui.PagedTable;
import scala.Option;
import scala.Tuple3;
import scala.xml.Unparsed;

/** Rows in the table of Spark's own pages, which the request's parameters sort and page. */
record SortedTable(
    List<String> heads, List<Sheet.Row> rows, String sortedBy, boolean descending, int pageSize) {
  private static final String TAG = "writes";
  private static final int PAGE_SIZE = 100;
  private static final Class<?> TABLE = ByName.subclassOf(PagedTable.class);
  private static final Class<?> SOURCE = ByName.subclassOf(PagedDataSource.class);

  /** A parameter that makes no sense counts as absent. */
  static String html(Sheet.Part part, String firstOrder, UnaryOperator<String> parameters)
      throws ReflectiveOperationException {
    String asked = parameters.apply(TAG + ".sort");
    boolean isHead = part.heads().contains(asked);
    String sortedBy = isHead ? asked : firstOrder;
    boolean descending = !isHead || Boolean.parseBoolean(parameters.apply(TAG + ".desc"));
    int column = part.heads().indexOf(sortedBy);
    Comparator<Sheet.Row> order = comparing(row -> row.cells().get(column), Sheet.Cell.ORDER);
    List<Sheet.Row> rows =
        part.rows().stream().sorted(descending ? order.reversed() : order).toList();
    int pageSize =
        Math.min(
            Math.max(1, NumberUtils.toInt(parameters.apply(TAG + ".pageSize"), PAGE_SIZE)),
            Sheet.MOST_ROWS);
    int page =
        Math.min(
            Math.max(1, NumberUtils.toInt(parameters.apply(TAG + ".page"))),
            (rows.size() - 1) / pageSize + 1);
    SortedTable sorted = new SortedTable(part.heads(), rows, sortedBy, descending, pageSize);
    return ByName.call(PagedTable.class, ByName.create(TABLE, sorted::answer), "table", page)
        .toString();
  }

  private Object answer(Object table, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    return switch (method.getName()) {
      case "tableId" -> TAG + "-table";
      case "tableCssClass" ->
          "table table-bordered table-sm table-striped table-head-clickable rowview";
      case "pageSizeFormField" -> TAG + ".pageSize";
      case "pageNumberFormField" -> TAG + ".page";
      case "dataSource" ->
          ByName.create(SOURCE, (source, asked, range) -> slice(asked, range), pageSize);
      case "headers" ->
          ByName.call(
              PagedTable.class,
              table,
              "headerRow",
              headsForSpark(),
              descending,
              pageSize,
              sortedBy,
              "?",
              TAG,
              TAG);
      case "row" -> new Unparsed(Html.row((Sheet.Row) arguments[0], heads));
      case "pageLink" ->
          order()
              + "&"
              + TAG
              + ".pageSize="
              + pageSize
              + "&"
              + TAG
              + ".page="
              + arguments[0]
              + "#"
              + TAG;
      case "goButtonFormPath" -> order() + "#" + TAG;
      default -> throw new NoSuchMethodException(method.getName());
    };
  }

  private Object slice(Method method, Object[] range) {
    return method.getName().equals("dataSize")
        ? rows.size()
        : ByName.seqOf(rows.subList((int) range[0], (int) range[1]));
  }

  /** Each is a name, whether it sorts, and a tooltip. */
  private Object headsForSpark() {
    return ByName.seqOf(
        heads.stream().map(head -> new Tuple3<>(head, true, Option.empty())).toList());
  }

  private String order() {
    return "?"
        + TAG
        + ".sort="
        + URLEncoder.encode(sortedBy, UTF_8)
        + "&"
        + TAG
        + ".desc="
        + descending;
  }
}
