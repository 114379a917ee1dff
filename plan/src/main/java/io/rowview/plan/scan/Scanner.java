package io.rowview.plan.scan;

import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Takes the place of the function with which a scan's RDD makes rows of its parent's elements. */
@FunctionalInterface
interface Scanner {
  BatchScan scan(int partition, Iterator<InternalRow> input);
}
