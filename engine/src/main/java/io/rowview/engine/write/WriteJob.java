package io.rowview.engine.write;

import io.rowview.engine.format.Format;
import io.rowview.engine.host.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;

/** What Spark's description of a write says about its rows, and about who will see them. */
public interface WriteJob {
  /** The fields of an input row, partition columns included. */
  List<Attribute> columns();

  /** Where the columns that go into files lie in an input row. */
  int[] dataOrdinals();

  StructType dataSchema();

  /** What decides a row's file: the partition columns, then the bucket id. Not bound. */
  List<Expression> fileKeys();

  long maxRowsPerFile();

  Configuration hadoopConf();

  OutputWriterFactory factory();

  /** Nothing if the factory is not that of a known format. */
  Optional<Format> format();

  /**
   * A stats tracker that may look at rows, and that nothing stands in for. Spark's own only counts
   * them.
   */
  Optional<String> unknownTracker();

  /** Spark's own way of taking sorted rows to files, but to this factory's, and with no commit. */
  Consumer<InternalRow> stockRouting(OutputWriterFactory files);

  default StructType schema() {
    return Expressions.schemaOf(columns());
  }

  default String factoryName() {
    return factory().getClass().getName();
  }
}
