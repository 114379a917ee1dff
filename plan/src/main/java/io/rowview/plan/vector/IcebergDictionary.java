package io.rowview.plan.vector;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.reflect.DynamicMembers;
import org.apache.spark.sql.execution.vectorized.Dictionary;
import org.jspecify.annotations.Nullable;

/** A dictionary of Iceberg's own parquet-java, as one of Spark's. */
final class IcebergDictionary implements Dictionary {
  private final Object chunk;
  private final Shape shape;
  private final String numberGetter;

  private IcebergDictionary(Object chunk, Shape shape, boolean ints) {
    this.chunk = chunk;
    this.shape = shape;
    this.numberGetter = ints ? "decodeToInt" : "decodeToLong";
  }

  /** Nothing unless the accessor, whose class has this name, gives the entries as they are. */
  static RawVector.@Nullable Dictionary of(Object accessor, String name, Shape shape) {
    boolean unchanged =
        switch (name) {
          case "DictionaryLongAccessor" -> shape.kind() == Kind.LONG;
          case "DictionaryFloatAccessor" -> shape.kind() == Kind.FLOAT;
          case "DictionaryDoubleAccessor" -> shape.kind() == Kind.DOUBLE;
          case "DictionaryDecimalIntAccessor", "DictionaryDecimalLongAccessor" ->
              shape.kind() == Kind.DECIMAL;
          case "DictionaryStringAccessor" -> shape.isString();
          case "DictionaryBinaryAccessor" -> shape.kind() == Kind.BYTES && !shape.isString();
          default -> false;
        };
    return DynamicMembers.field(accessor, "dictionary")
        .or(() -> DynamicMembers.field(accessor, "parquetDictionary"))
        .filter(unused -> unchanged)
        .map(
            chunk ->
                new RawVector.Dictionary(
                    chunk,
                    (Integer) DynamicMembers.call(chunk, "getMaxId") + 1,
                    new IcebergDictionary(chunk, shape, name.endsWith("IntAccessor")),
                    id ->
                        (Integer)
                            DynamicMembers.call(
                                DynamicMembers.call(chunk, "decodeToBinary", id), "length")))
        .orElse(null);
  }

  @Override
  public int decodeToInt(int id) {
    return (int) decodeToLong(id);
  }

  /** A decimal that does not fit is left to the getters, which fail on it if a row has it. */
  @Override
  public long decodeToLong(int id) {
    long value = ((Number) DynamicMembers.call(chunk, numberGetter, id)).longValue();
    if (shape.kind() == Kind.DECIMAL && !Decimals.fits(shape, value)) {
      throw new UnsupportedOperationException("a decimal with more digits than its type");
    }
    return value;
  }

  @Override
  public float decodeToFloat(int id) {
    return (Float) DynamicMembers.call(chunk, "decodeToFloat", id);
  }

  @Override
  public double decodeToDouble(int id) {
    return (Double) DynamicMembers.call(chunk, "decodeToDouble", id);
  }

  @Override
  public byte[] decodeToBinary(int id) {
    return (byte[])
        DynamicMembers.call(DynamicMembers.call(chunk, "decodeToBinary", id), "getBytes");
  }
}
