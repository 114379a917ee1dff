package io.rowview.advice.parquet;

import io.rowview.engine.parquet.Converters;
import java.util.Optional;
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
 * The nanosecond timestamps of Spark 4.3, which columns cannot hold. Spark's own write support
 * turns each into the long that is stored, and this consumer keeps that.
 */
final class NanoTimestamps extends RecordConsumer {
  private long stored;

  private NanoTimestamps() {}

  /** The very same schema, if it has none. */
  static StructType asLongs(StructType schema) {
    if (!schema.existsRecursively(NanoTimestamps::isNanos)) {
      return schema;
    }
    return (StructType)
        Converters.replacing(schema, type -> isNanos(type) ? DataTypes.LongType : type);
  }

  /** Gives rows of the schema {@link #asLongs}. */
  static UnaryOperator<InternalRow> converterOf(StructType schema, Configuration conf) {
    return Converters.of(
            schema,
            schema,
            (type, same) ->
                Optional.of(type)
                    .filter(NanoTimestamps::isNanos)
                    .map(nanos -> new NanoTimestamps().toLong(nanos, conf)))
        .<UnaryOperator<InternalRow>>map(converter -> row -> (InternalRow) converter.apply(row))
        .orElse(UnaryOperator.identity());
  }

  private static boolean isNanos(DataType type) {
    return type.getClass().getName().startsWith("org.apache.spark.sql.types.Timestamp")
        && type.getClass().getName().endsWith("NanosType");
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
