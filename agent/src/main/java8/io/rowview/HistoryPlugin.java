package io.rowview;

import io.rowview.ui.Tab;
import io.rowview.ui.WritesListener;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.ui.SparkUI;
import scala.collection.immutable.List;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Seq;

/**
 * Gives Spark's history server the tab. Compiled for Java 8, since a service that fails to load
 * would keep that server from opening any log.
 */
public final class HistoryPlugin implements AppHistoryServerPlugin, Scala212HistoryPlugin {
  private static final boolean CAN_RUN = Launcher.canRun();

  @Override
  @SuppressWarnings("unchecked") // Nil is a list of every type.
  public Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store) {
    List<SparkListener> none = (List<SparkListener>) (List<?>) Nil$.MODULE$;
    return CAN_RUN ? none.$colon$colon(WritesListener.into(store)) : none;
  }

  @Override
  public void setupUI(SparkUI ui) {
    if (CAN_RUN) {
      Tab.attachIfAnyWrite(ui);
    }
  }
}
