package io.rowview.engine.plan;

import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.VectorLayouts;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** The batches of a stage whose rows only pass columns through, pulled in place of its own loop. */
public interface BatchSource {
  ColumnMapping mapping();

  VectorLayouts layouts();

  /** Pulls batches until one has a row. */
  boolean hasRows();

  /** The consumer must be done with a batch when it returns. */
  void forEach(Consumer<ColumnarBatch> consumer);

  /**
   * Spark's own rows of the same batches. The consumer sees each batch as Spark's code pulls it.
   */
  Iterator<InternalRow> alongsideSpark(Consumer<ColumnarBatch> consumer);
}
