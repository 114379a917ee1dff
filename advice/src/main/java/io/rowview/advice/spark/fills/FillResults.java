package io.rowview.advice.spark.fills;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** What the constant fills of Spark's vectors leave behind, over ranges of many lengths. */
final class FillResults {
  private static final int CAPACITY = 1100;
  private static final List<Integer> COUNTS =
      List.of(-1, 0, 1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 513, 1097);

  private interface Put {
    void put(WritableColumnVector vector, int from, int count, int seed);
  }

  private record Fill(
      String name, DataType type, Put put, BiFunction<WritableColumnVector, Integer, Object> get) {}

  private static final List<Fill> FILLS =
      List.of(
          new Fill(
              "putBooleans",
              DataTypes.BooleanType,
              (vector, from, count, seed) -> vector.putBooleans(from, count, seed % 2 == 0),
              WritableColumnVector::getBoolean),
          new Fill(
              "putBytes",
              DataTypes.ByteType,
              (vector, from, count, seed) -> vector.putBytes(from, count, (byte) seed),
              WritableColumnVector::getByte),
          new Fill(
              "putShorts",
              DataTypes.ShortType,
              (vector, from, count, seed) -> vector.putShorts(from, count, (short) seed),
              WritableColumnVector::getShort),
          new Fill(
              "putInts",
              DataTypes.IntegerType,
              (vector, from, count, seed) -> vector.putInts(from, count, seed),
              WritableColumnVector::getInt),
          new Fill(
              "putLongs",
              DataTypes.LongType,
              (vector, from, count, seed) -> vector.putLongs(from, count, (long) seed * seed),
              WritableColumnVector::getLong),
          new Fill(
              "putFloats",
              DataTypes.FloatType,
              (vector, from, count, seed) -> vector.putFloats(from, count, seed / 7f),
              WritableColumnVector::getFloat),
          new Fill(
              "putDoubles",
              DataTypes.DoubleType,
              (vector, from, count, seed) -> vector.putDoubles(from, count, seed / 7d),
              WritableColumnVector::getDouble),
          new Fill(
              "putNulls and putNotNulls",
              DataTypes.IntegerType,
              FillResults::putNullness,
              (vector, row) -> vector.isNullAt(row) + "/" + vector.numNulls()));

  private FillResults() {}

  private static void putNullness(WritableColumnVector vector, int from, int count, int seed) {
    if (seed % 2 == 0) {
      vector.putNulls(from, count);
    } else {
      vector.putNotNulls(from, count);
    }
  }

  /** From each call to all that its vector then holds. */
  static Map<String, String> results() {
    Map<String, String> results = new LinkedHashMap<>();
    for (Fill fill : FILLS) {
      record(fill, new OnHeapColumnVector(CAPACITY, fill.type), results);
      record(fill, new OffHeapColumnVector(CAPACITY, fill.type), results);
    }
    return results;
  }

  /** Each fill has a new value, so that one that strays or stops short shows against the last. */
  private static void record(Fill fill, WritableColumnVector vector, Map<String, String> results) {
    try (vector) {
      String method = vector.getClass().getSimpleName() + "." + fill.name;
      int seed = 0x9abcdef0;
      for (int count : COUNTS) {
        for (int from : new int[] {0, 3, CAPACITY - Math.max(count, 1)}) {
          fill.put.put(vector, 0, CAPACITY, seed++);
          StringBuilder content = new StringBuilder();
          try {
            fill.put.put(vector, from, count, seed);
          } catch (RuntimeException badRange) {
            content.append(badRange.getClass());
          }
          seed += 2;
          for (int row = 0; row < CAPACITY; row++) {
            content.append(fill.get.apply(vector, row).hashCode()).append(' ');
          }
          results.put(method + " of " + count + " from " + from, content.toString());
        }
      }
    }
  }
}
