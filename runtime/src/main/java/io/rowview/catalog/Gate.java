package io.rowview.catalog;

/**
 * An interface that inlined advice calls, and our class behind it, both by name. The interface may
 * name only the JDK. The entry is made once for each copy of the library. Its one public
 * constructor may ask for that copy's {@code Installation}, and for classes that are made in the
 * same way once for each Spark, such as {@code Tasks} and {@code RunningSpark}.
 */
public record Gate(String type, String entry) {
  public static <T> Gate of(Class<T> type, Class<? extends T> entry) {
    return new Gate(type.getName(), entry.getName());
  }
}
