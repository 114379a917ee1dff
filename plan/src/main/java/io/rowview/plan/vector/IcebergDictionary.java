package io.rowview.plan.vector;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.reflect.DynamicMembers;
import org.apache.spark.sql.execution.vectorized.Dictionary;
import org.jspecify.annotations.Nullable;

/** A dictionary of Iceberg's own parquet-java, as one of Spark's. */
record IcebergDictionary(Object chunk, Shape shape, boolean holdsInts) implements Dictionary {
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
          case "DictionaryBinaryAccessor" -> shape.isBinary();
          default -> false;
        };
    Object chunk =
        DynamicMembers.field(accessor, "dictionary")
            .or(() -> DynamicMembers.field(accessor, "parquetDictionary"))
            .orElse(null);
    if (chunk == null || !unchanged) {
      return null;
    }
    IcebergDictionary entries = new IcebergDictionary(chunk, shape, name.endsWith("IntAccessor"));
    int size = (Integer) DynamicMembers.call(chunk, "getMaxId") + 1;
    return new RawVector.Dictionary(
        chunk, size, entries, id -> (Integer) entries.ofBinary(id, "length"));
  }

  @Override
  public int decodeToInt(int id) {
    return (int) decodeToLong(id);
  }

  /** A decimal that does not fit is left to the getters, which fail on it if a row has it. */
  @Override
  public long decodeToLong(int id) {
    String getter = holdsInts ? "decodeToInt" : "decodeToLong";
    long value = ((Number) DynamicMembers.call(chunk, getter, id)).longValue();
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
    return (byte[]) ofBinary(id, "getBytes");
  }

  private Object ofBinary(int id, String getter) {
    return DynamicMembers.call(DynamicMembers.call(chunk, "decodeToBinary", id), getter);
  }
}
