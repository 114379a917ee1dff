package io.rowview.advice.shuffle;

import static io.rowview.matrix.Patch.SHUFFLE;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import java.util.List;

/** The hooks on both sides of a shuffle, and on the sampling of its ranges. */
public final class ShuffleAdvice implements AdvicePackage {
  static final String BYPASS_WRITER = "org.apache.spark.shuffle.sort.BypassMergeSortShuffleWriter";
  static final String SORTING_WRITER = "org.apache.spark.shuffle.sort.UnsafeShuffleWriter";
  static final String SERIALIZER = "org.apache.spark.sql.execution.UnsafeRowSerializerInstance";

  private static final String WRITE = "write(Lscala/collection/Iterator;)V";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(ShuffleGate.class, ShuffleEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            "org.apache.spark.rdd.MapPartitionsRDD",
            "compute",
            ShuffleHooks.Compute.class,
            SHUFFLE),
        new Hook(BYPASS_WRITER, WRITE, ShuffleHooks.WriteRecords.class, SHUFFLE),
        new Hook(SORTING_WRITER, WRITE, ShuffleHooks.WriteRecords.class, SHUFFLE),
        new Hook(
            "org.apache.spark.util.random.SamplingUtils$",
            "reservoirSampleAndCount",
            ShuffleHooks.DrawSample.class,
            SHUFFLE),
        new Hook(SERIALIZER, "deserializeStream", ShuffleHooks.OpenBlock.class, SHUFFLE),
        new Hook(
            "org.apache.spark.sql.execution.ShuffledRowRDD",
            "compute",
            ShuffleHooks.ReadShuffle.class,
            SHUFFLE));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return ShuffleCases.all();
  }
}
