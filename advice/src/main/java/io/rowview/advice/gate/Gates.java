package io.rowview.advice.gate;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * Leads from a gate to its entry. A gate is the interface that inlined advice calls, for one
 * concern, and its entry is our class that implements it.
 *
 * <p>The class loader of a library need not see our jar. So the agent defines each gate in that
 * loader, and this class in Spark's. Each is therefore one class file that names only the JDK.
 */
public final class Gates extends ClassValue<AtomicReference<Supplier<?>>> {
  /** A value lies in its gate's class, and so goes when that class's loader does. */
  private static final Gates ENTRIES = new Gates();

  private Gates() {}

  /** The entry is asked for at each call, since the agent opens a gate while a class is loading. */
  public static void open(Class<?> gate, Supplier<?> entry) {
    ENTRIES.get(gate).set(entry);
  }

  public static <T> T to(Class<T> gate) {
    return gate.cast(Objects.requireNonNull(ENTRIES.get(gate).get(), "rowview's gate").get());
  }

  @Override
  protected AtomicReference<Supplier<?>> computeValue(Class<?> gate) {
    return new AtomicReference<>();
  }
}
