package io.rowview.agent.example;

import java.util.List;
import java.util.function.Supplier;

/** The gate of a made-up library. */
public abstract class ExampleGate {
  private static volatile Supplier<?> entry;

  public static void open(Supplier<?> entryMaker) {
    entry = entryMaker;
  }

  public static ExampleGate get() {
    return (ExampleGate) entry.get();
  }

  public abstract List<Object> describe();
}
