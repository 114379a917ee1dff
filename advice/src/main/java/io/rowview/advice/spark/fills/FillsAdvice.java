package io.rowview.advice.spark.fills;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/** The hooks on the constant fills of Spark's vectors. */
public final class FillsAdvice implements AdvicePackage {
  private static final String VECTORS = "org.apache.spark.sql.execution.vectorized.";
  private static final String ON_HEAP = VECTORS + "OnHeapColumnVector";
  private static final String OFF_HEAP = VECTORS + "OffHeapColumnVector";

  @Override
  public List<Hook> hooks() {
    return List.of(
        untilSpark43(ON_HEAP, "putBooleans(IIZ)V", OnHeapFills.Booleans.class),
        untilSpark43(ON_HEAP, "putBytes(IIB)V", OnHeapFills.Bytes.class),
        untilSpark43(ON_HEAP, "putShorts(IIS)V", OnHeapFills.Shorts.class),
        untilSpark43(ON_HEAP, "putLongs(IIJ)V", OnHeapFills.Longs.class),
        untilSpark43(OFF_HEAP, "putNulls(II)V", OffHeapFills.Nulls.class),
        untilSpark43(OFF_HEAP, "putNotNulls(II)V", OffHeapFills.NotNulls.class),
        untilSpark43(OFF_HEAP, "putBooleans(IIZ)V", OffHeapFills.Booleans.class),
        untilSpark43(OFF_HEAP, "putBytes(IIB)V", OffHeapFills.Bytes.class),
        new Hook(OFF_HEAP, "putShorts(IIS)V", OffHeapFills.Shorts.class, Patch.FILLS),
        new Hook(OFF_HEAP, "putInts(III)V", OffHeapFills.Ints.class, Patch.FILLS),
        new Hook(OFF_HEAP, "putFloats(IIF)V", OffHeapFills.Floats.class, Patch.FILLS));
  }

  @Override
  public Map<Patch, Map<String, String>> certifyResults() {
    return Map.of(Patch.FILLS, FillResults.results());
  }

  /** Spark 4.3 has bulk fills of its own for these. */
  private static Hook untilSpark43(String vector, String method, Class<?> advice) {
    return new Hook(vector, method, advice, Patch.FILLS).exceptOn("v4_3");
  }
}
