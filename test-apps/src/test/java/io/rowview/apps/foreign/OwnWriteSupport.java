package io.rowview.apps.foreign;

import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** A third party's WriteSupport, which changes the first column of every row. */
public final class OwnWriteSupport extends ParquetWriteSupport {
  @Override
  public void write(InternalRow row) {
    InternalRow changed = row.copy();
    changed.setLong(0, -row.getLong(0));
    super.write(changed);
  }

  /** The format that writes with it. */
  public static final class Format extends ParquetFileFormat {
    @Override
    public OutputWriterFactory prepareWrite(
        SparkSession session, Job job, Map<String, String> options, StructType schema) {
      OutputWriterFactory factory = super.prepareWrite(session, job, options, schema);
      ParquetOutputFormat.setWriteSupportClass(job, OwnWriteSupport.class);
      return factory;
    }
  }
}
