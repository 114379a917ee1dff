package io.rowview.advice.spark;

/** Ends a mutated loop that would never end. Generated code calls it. */
public final class Fuel {
  static int left;

  private Fuel() {}

  public static void burn() {
    if (--left < 0) {
      throw new IllegalStateException("out of fuel");
    }
  }
}
