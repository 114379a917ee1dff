package io.rowview.ui;

import static net.bytebuddy.matcher.ElementMatchers.named;

import io.rowview.page.Html;
import io.rowview.page.Sheet;
import io.rowview.runtime.Log;
import io.rowview.summary.ReportSheet;
import io.rowview.summary.Words;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import org.apache.spark.SparkContext;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.apache.spark.ui.WebUIPage;
import org.apache.spark.util.kvstore.KVStore;
import org.apache.spark.util.kvstore.KVStoreIterator;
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
      spark.addSparkListener(WritesListener.into(spark.statusStore().store()));
    }
  }

  public static void attachIfAnyWrite(SparkUI ui) {
    attach(ui, true);
  }

  private static void attach(SparkUI ui, boolean onlyWithWrites) {
    try {
      Tab tab = new Tab(ui);
      if (!onlyWithWrites || tab.store.count(StoredWrite.class) > 0) {
        tab.attachPage(tab.newPage());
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

  /** A page's method takes javax's request in Spark 3 and Jakarta's in Spark 4. */
  private WebUIPage newPage() throws ReflectiveOperationException {
    return new ByteBuddy()
        .subclass(WebUIPage.class)
        .method(named("render"))
        .intercept(InvocationHandlerAdapter.of((page, method, arguments) -> render(arguments[0])))
        .make()
        .load(Tab.class.getClassLoader())
        .getLoaded()
        .getConstructor(String.class)
        .newInstance("");
  }

  /** Spark's frame for a page has more optional parameters in each release. */
  private Object render(Object request) throws Exception {
    Unparsed html = new Unparsed(Html.fragment(sheet()));
    Method frame =
        Arrays.stream(UIUtils.class.getMethods())
            .filter(method -> method.getName().equals("headerSparkPage"))
            .findFirst()
            .orElseThrow();
    Function0<Object> content = () -> html;
    List<Object> arguments = new ArrayList<>(List.of(request, TITLE, content, this));
    while (arguments.size() < frame.getParameterCount()) {
      String ofDefault = frame.getName() + "$default$" + (arguments.size() + 1);
      arguments.add(UIUtils.class.getMethod(ofDefault).invoke(null));
    }
    return frame.invoke(null, arguments.toArray());
  }

  private Sheet sheet() throws Exception {
    List<StoredWrite> writes = new ArrayList<>();
    try (KVStoreIterator<StoredWrite> latestFirst =
        store.view(StoredWrite.class).reverse().closeableIterator()) {
      latestFirst.forEachRemaining(writes::add);
    }
    List<String> sentences =
        writes.isEmpty()
            ? List.of("No stage has finished writing files yet.")
            : List.of(
                writes.get(0).total,
                "The table has the latest " + Words.count(writes.size(), "write") + ".");
    List<Sheet.Row> rows = writes.stream().map(Tab::row).toList();
    return new Sheet(
        TITLE, List.of(new Sheet.Part("", sentences, ReportSheet.heads("write"), rows)));
  }

  private static Sheet.Row row(StoredWrite write) {
    double saved = (double) write.savedMillis;
    return new Sheet.Row(
        List.of(write.cells),
        List.of(write.notes),
        Optional.of(new Sheet.Bar((double) write.cpuMillis + saved, saved, saved)));
  }
}
