package io.rowview.advice.spark.write;

import io.rowview.engine.task.TableFormat;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.route.ViewRouter;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.types.StructType;

/** A table format whose V2 data writer keeps no row, and chooses each row's file by itself. */
public interface V2Table extends TableFormat {
  /**
   * The task's data writer.
   *
   * @param schema that of the rows which it takes
   * @param router what it writes its encoded files through
   */
  record Writer(DataWriter<InternalRow> stock, StructType schema, ViewRouter router) {}

  /** Nothing before the task has one, or if that is of another kind. */
  Optional<Writer> writerOf(Task task);
}
