package io.rowview.route;

/** Where Spark's write task enters rowview. It leaves the input and the write loop to Spark. */
public final class WritePath {
  private WritePath() {}

  public static void beforeCompute(Object rdd) {}

  public static Object takeInput(Object description, Object input, Object concurrentWriters) {
    return input;
  }

  public static boolean writeAll(Object dataWriter, Object input) {
    return false;
  }
}
