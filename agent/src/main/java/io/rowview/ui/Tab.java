package io.rowview.ui;

import io.rowview.page.Html;
import io.rowview.page.Sheet;
import io.rowview.runtime.Log;
import io.rowview.summary.TableNames;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.apache.spark.ui.WebUIPage;
import org.apache.spark.util.kvstore.KVStore;
import scala.Function0;
import scala.xml.Unparsed;

/** The tab, with its one page. No fault here stops an application or a history server. */
public final class Tab extends SparkUITab {
  private static final String NAME = "rowview";
  private static final String TITLE = "Writes with rowview";

  private final KVStore store;

  private Tab(SparkUI ui) {
    super(ui, NAME);
    store = ui.store().store();
  }

  /** Does nothing for an application without a UI. */
  public static void attachTo(SparkContext spark) {
    if (spark.ui().isDefined()) {
      attach(spark.ui().get(), false);
    }
  }

  public static void attachIfAnyWrite(SparkUI ui) {
    attach(ui, true);
  }

  private static void attach(SparkUI ui, boolean onlyWithWrites) {
    try {
      Tab tab = new Tab(ui);
      if (!onlyWithWrites || tab.store.count(ShownTotal.class) > 0) {
        tab.attachPage(
            (WebUIPage) ByName.create(ByName.subclassOf(WebUIPage.class), tab::render, ""));
        ui.attachTab(tab);
      }
    } catch (Exception | LinkageError failure) {
      Log.warnOnce("tab", "cannot add a tab to Spark's UI: " + failure);
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  private Object render(Object page, Method render, Object[] arguments) throws Exception {
    Object request = arguments[0];
    Sheet.Part part = part();
    String html = Html.withoutTable(part);
    if (!part.rows().isEmpty()) {
      Map<?, ?> parameters =
          (Map<?, ?>) ByName.call(render.getParameterTypes()[0], request, "getParameterMap");
      html +=
          SortedTable.html(
              part,
              ShownWrite.TIME,
              name -> parameters.get(name) instanceof String[] values ? values[0] : "");
    }
    Unparsed body = new Unparsed(html);
    Function0<Object> content = () -> body;
    return ByName.call(UIUtils.class, null, "headerSparkPage", request, TITLE, content, this);
  }

  private Sheet.Part part() throws Exception {
    List<ShownWrite> writes = TabStore.all(store, ShownWrite.class);
    TableNames names = new TableNames();
    writes.forEach(write -> names.note(write.table()));
    List<String> sentences =
        TabStore.all(store, ShownTotal.class).stream()
            .findFirst()
            .map(total -> List.of(total.sentences))
            .orElse(List.of("No query has finished writing files yet."));
    return new Sheet.Part(
        "",
        sentences,
        ShownWrite.heads(),
        writes.stream().map(write -> write.row(names)).toList(),
        false);
  }
}
