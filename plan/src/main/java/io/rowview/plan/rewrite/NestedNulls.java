package io.rowview.plan.rewrite;

import java.util.BitSet;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Numbers the places within a type that allow a null, in the order in which Spark writes them. */
final class NestedNulls {
  private final BitSet forbidden;
  private int places;

  private NestedNulls(BitSet forbidden) {
    this.forbidden = forbidden;
  }

  static int count(DataType type) {
    NestedNulls walk = new NestedNulls(new BitSet());
    DataType unused = walk.copy(type);
    return walk.places;
  }

  /** The type, with no null allowed at these places. */
  static DataType forbid(DataType type, BitSet places) {
    return new NestedNulls(places).copy(type);
  }

  private DataType copy(DataType type) {
    if (type instanceof ArrayType array) {
      boolean nullable = allows(array.containsNull());
      return new ArrayType(copy(array.elementType()), nullable);
    }
    if (type instanceof MapType map) {
      DataType key = copy(map.keyType());
      boolean nullable = allows(map.valueContainsNull());
      return new MapType(key, copy(map.valueType()), nullable);
    }
    if (type instanceof StructType struct) {
      StructField[] fields = struct.fields().clone();
      for (int i = 0; i < fields.length; i++) {
        StructField field = fields[i];
        boolean nullable = allows(field.nullable());
        fields[i] =
            new StructField(field.name(), copy(field.dataType()), nullable, field.metadata());
      }
      return new StructType(fields);
    }
    return type;
  }

  private boolean allows(boolean declared) {
    return declared && !forbidden.get(places++);
  }
}
