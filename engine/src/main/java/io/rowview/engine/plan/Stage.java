package io.rowview.engine.plan;

import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The generated code that feeds a write task, before it has been asked for a row. */
public interface Stage {
  /**
   * Its batches, if it is proved to do nothing but pass their columns on as rows of this schema.
   */
  Optional<BatchSource> batches(StructType schema);

  /** The input of the sort whose rows it hands straight to the writer, if there is one. */
  Optional<SortInput> topSort();
}
