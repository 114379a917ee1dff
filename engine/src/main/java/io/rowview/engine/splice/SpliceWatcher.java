package io.rowview.engine.splice;

import java.util.function.ObjIntConsumer;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;

/**
 * Is told of the steps in which the same fields of a row are written twice: first by splices, and
 * then by Spark's code.
 */
public interface SpliceWatcher extends ObjIntConsumer<UnsafeRowWriter> {
  int BEGUN = 0;

  /** The watcher must put the writer back to where it was. */
  int SPLICED = 1;

  int WRITTEN_BY_SPARK = 2;
}
