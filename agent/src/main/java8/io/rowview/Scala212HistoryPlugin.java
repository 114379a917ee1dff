package io.rowview;

import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.status.ElementTrackingStore;
import scala.collection.Seq;

/** Has javac add the method as Spark declares it under Scala 2.12, with another {@code Seq}. */
interface Scala212HistoryPlugin {
  Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store);
}
