package io.rowview.advice.spark.fills;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.catalog.Hook;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.DynamicType;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each fill on Spark's vectors and on copies of their classes with the advice inlined. */
class FillsTest {
  private static final int CAPACITY = 1100;
  private static final Map<Class<?>, Class<?>> WOVEN =
      Map.of(
          OnHeapColumnVector.class, woven(OnHeapColumnVector.class),
          OffHeapColumnVector.class, woven(OffHeapColumnVector.class));

  private interface Call {
    void on(WritableColumnVector vector, int rowId, int count);
  }

  @SuppressWarnings("ImmutableEnumChecker")
  enum Fill {
    NULLS(DataTypes.ByteType, WritableColumnVector::putNulls),
    NOT_NULLS(DataTypes.ByteType, WritableColumnVector::putNotNulls),
    TRUES(DataTypes.BooleanType, (vector, at, count) -> vector.putBooleans(at, count, true)),
    FALSES(DataTypes.BooleanType, (vector, at, count) -> vector.putBooleans(at, count, false)),
    BYTES(DataTypes.ByteType, (vector, at, count) -> vector.putBytes(at, count, (byte) -77)),
    SHORTS(DataTypes.ShortType, (vector, at, count) -> vector.putShorts(at, count, (short) -999)),
    INTS(DataTypes.IntegerType, (vector, at, count) -> vector.putInts(at, count, 0x87654321)),
    LONGS(DataTypes.LongType, (vector, at, count) -> vector.putLongs(at, count, -1L << 40 | 5)),
    NANS(
        DataTypes.FloatType,
        (vector, at, count) -> vector.putFloats(at, count, Float.intBitsToFloat(0xFFC01234)));

    final DataType type;
    final Call call;

    Fill(DataType type, Call call) {
      this.type = type;
      this.call = call;
    }
  }

  @ParameterizedTest
  @EnumSource
  void fillsAsStockDoesAroundEachThresholdAndAtBothEnds(Fill fill) throws Exception {
    int[] counts =
        IntStream.of(
                0, OffHeapFills.MIN_COUNT, OnHeapFills.MIN_COUNT, OffHeapFills.SET_MEMORY_BYTES)
            .flatMap(threshold -> IntStream.rangeClosed(threshold - 2, threshold + 9))
            .toArray();
    for (Class<?> stock : WOVEN.keySet()) {
      assertSame(stock, fill, fill.call, 0, CAPACITY);
      assertSame(stock, fill, fill.call, 7, Integer.MIN_VALUE);
      for (int count : counts) {
        for (int rowId : new int[] {0, 1, 8, 13, CAPACITY - count}) {
          assertSame(stock, fill, fill.call, rowId, count);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void failsAsStockDoesOutsideAnArray(Fill fill) throws Exception {
    assertSame(OnHeapColumnVector.class, fill, fill.call, CAPACITY - 99, 100);
    assertSame(OnHeapColumnVector.class, fill, fill.call, -1, 100);
    assertSame(OnHeapColumnVector.class, fill, fill.call, 1, Integer.MAX_VALUE);
  }

  @ParameterizedTest
  @EnumSource(names = {"NULLS", "NOT_NULLS"})
  void countsNullsAsStockDoesAfterAReset(Fill fill) throws Exception {
    Call afterReset =
        (vector, at, count) -> {
          vector.reset();
          fill.call.on(vector, at, count);
          fill.call.on(vector, at + 1, count);
        };
    assertSame(OffHeapColumnVector.class, fill, afterReset, 3, 600);
  }

  @Test
  void takesOverFromItsThresholdUp() {
    int offHeap = OffHeapFills.MIN_COUNT;
    int onHeap = OnHeapFills.MIN_COUNT;
    long memory = Platform.allocateMemory(offHeap);
    try {
      assertThat(OffHeapFills.Bytes.fill(memory, 0, offHeap - 1, (byte) 1)).isFalse();
      assertThat(OffHeapFills.Bytes.fill(memory, 0, offHeap, (byte) 1)).isTrue();
    } finally {
      Platform.freeMemory(memory);
    }
    assertThat(OnHeapFills.Longs.fill(new long[onHeap], 0, onHeap - 1, 1)).isFalse();
    assertThat(OnHeapFills.Longs.fill(new long[onHeap], 0, onHeap, 1)).isTrue();
  }

  private static void assertSame(Class<?> stock, Fill fill, Call call, int rowId, int count)
      throws ReflectiveOperationException {
    assertThat(outcome(WOVEN.get(stock), fill.type, call, rowId, count))
        .as("%s from %d, %d elements", stock.getSimpleName(), rowId, count)
        .isEqualTo(outcome(stock, fill.type, call, rowId, count));
  }

  private static List<Object> outcome(
      Class<?> vectorClass, DataType type, Call call, int rowId, int count)
      throws ReflectiveOperationException {
    List<Object> seen = new ArrayList<>();
    try (WritableColumnVector vector =
        (WritableColumnVector)
            vectorClass.getConstructor(int.class, DataType.class).newInstance(CAPACITY, type)) {
      for (int i = 0; i < CAPACITY; i++) {
        put(vector, i, i % 50 + 2);
        if (i % 3 == 0) {
          vector.putNull(i);
        }
      }
      try {
        call.on(vector, rowId, count);
      } catch (ArrayIndexOutOfBoundsException outside) {
        seen.add("outside");
      } catch (IllegalArgumentException reversed) {
        seen.add("reversed");
      }
      seen.add(vector.numNulls());
      for (int i = 0; i < CAPACITY; i++) {
        seen.add(vector.isNullAt(i));
        seen.add(bits(vector, i));
      }
    }
    return seen;
  }

  private static void put(WritableColumnVector vector, int at, int value) {
    switch (vector.dataType().typeName()) {
      case "short" -> vector.putShort(at, (short) value);
      case "integer" -> vector.putInt(at, value);
      case "long" -> vector.putLong(at, value);
      case "float" -> vector.putFloat(at, value);
      default -> vector.putByte(at, (byte) value);
    }
  }

  private static long bits(WritableColumnVector vector, int at) {
    return switch (vector.dataType().typeName()) {
      case "short" -> vector.getShort(at);
      case "integer" -> vector.getInt(at);
      case "long" -> vector.getLong(at);
      case "float" -> Float.floatToRawIntBits(vector.getFloat(at));
      default -> vector.getByte(at);
    };
  }

  private static Class<?> woven(Class<?> stock) {
    DynamicType.Builder<?> copy = new ByteBuddy().redefine(stock).name(stock.getName() + "Woven");
    List<Hook> hooks =
        new FillsAdvice()
            .hooks().stream().filter(hook -> hook.className().equals(stock.getName())).toList();
    assertThat(hooks).isNotEmpty();
    for (Hook hook : hooks) {
      assertThat(copy.toTypeDescription().getDeclaredMethods())
          .anyMatch(method -> hook.matches(method.getInternalName(), method.getDescriptor()));
      copy =
          copy.visit(
              Advice.to(hook.advice())
                  .on(method -> hook.matches(method.getInternalName(), method.getDescriptor())));
    }
    try {
      // The vectors use members that only their own package may.
      return MethodHandles.privateLookupIn(stock, MethodHandles.lookup())
          .defineClass(copy.make().getBytes());
    } catch (IllegalAccessException refused) {
      throw new LinkageError(stock.getName(), refused);
    }
  }
}
