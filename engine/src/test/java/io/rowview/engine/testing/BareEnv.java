package io.rowview.engine.testing;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializerManager;

/** As much of an executor as a sort needs that does not spill. It starts nothing. */
public final class BareEnv implements AutoCloseable {
  private final SparkEnv before = SparkEnv.get();

  public BareEnv() {
    SparkConf conf = new SparkConf(false).set("spark.buffer.pageSize", "64k");
    SerializerManager streams = new SerializerManager(new JavaSerializer(conf), conf);
    SparkEnv env =
        new SparkEnv("0", null, null, null, streams, null, null, null, null, null, null, conf);
    env.initializeMemoryManager(1);
    SparkEnv.set(env);
  }

  @Override
  public void close() {
    SparkEnv.set(before);
  }
}
