package io.rowview.advice.parquet;

import io.rowview.engine.format.NanoTimestamps;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's own write support turns a nanosecond timestamp into the long that is stored, and this
 * consumer keeps that.
 */
final class StoredNanos extends RecordConsumer {
  private long stored;

  private StoredNanos() {}

  static StructType asLongs(StructType schema) {
    return NanoTimestamps.replacedBy(DataTypes.LongType, schema);
  }

  /** Gives rows of the schema {@link #asLongs}. */
  static UnaryOperator<InternalRow> converterOf(StructType schema, Configuration conf) {
    return NanoTimestamps.converterOf(schema, type -> new StoredNanos().toLong(type, conf));
  }

  private UnaryOperator<Object> toLong(DataType type, Configuration ofFile) {
    Configuration conf = new Configuration(ofFile);
    conf.unset(ParquetWriteSupport.SPARK_VARIANT_SHREDDING_SCHEMA());
    ParquetWriteSupport.setSchema(new StructType().add("value", type), conf);
    ParquetWriteSupport support = new ParquetWriteSupport();
    support.init(conf);
    support.prepareForWrite(this);
    return value -> {
      support.write(new GenericInternalRow(new Object[] {value}));
      return stored;
    };
  }

  @Override
  public void addLong(long value) {
    stored = value;
  }

  @Override
  public void startMessage() {}

  @Override
  public void endMessage() {}

  @Override
  public void startField(String field, int index) {}

  @Override
  public void endField(String field, int index) {}

  @Override
  public void startGroup() {
    throw notALong();
  }

  @Override
  public void endGroup() {
    throw notALong();
  }

  @Override
  public void addInteger(int value) {
    throw notALong();
  }

  @Override
  public void addBoolean(boolean value) {
    throw notALong();
  }

  @Override
  public void addBinary(Binary value) {
    throw notALong();
  }

  @Override
  public void addFloat(float value) {
    throw notALong();
  }

  @Override
  public void addDouble(double value) {
    throw notALong();
  }

  private static IllegalStateException notALong() {
    return new IllegalStateException(
        "Spark stores a nanosecond timestamp as something other than a long");
  }
}
