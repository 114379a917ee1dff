package io.rowview.plan.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.decode.VectorCopy;
import java.util.function.Consumer;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;

class VectorCopyTest {
  @Test
  void noticesWhatSparkAloneHasPutIntoTheOriginal() {
    assertNoticed("int", vector -> vector.putInt(3, 1));
    assertNoticed("bigint", vector -> vector.putLong(3, 1));
    assertNoticed("float", vector -> vector.putFloat(3, 1));
    assertNoticed("double", vector -> vector.putDouble(3, 1));
    assertNoticed("int", vector -> vector.putNull(3));
    assertNoticed("int", vector -> vector.appendInt(0));
    assertNoticed("string", vector -> vector.putArray(3, 1, 0));
    assertNoticed("string", vector -> vector.putArray(3, 0, 1));
    assertNoticed("string", vector -> vector.arrayData().appendByte((byte) 1));
  }

  private static void assertNoticed(String type, Consumer<OnHeapColumnVector> change) {
    OnHeapColumnVector vector = new OnHeapColumnVector(4, DataType.fromDDL(type));
    VectorCopy copy = new VectorCopy(HeapVector.of(vector));
    assertThat(copy.matchesOriginal(4)).isTrue();
    change.accept(vector);
    assertThat(copy.matchesOriginal(4)).as(type).isFalse();
  }
}
