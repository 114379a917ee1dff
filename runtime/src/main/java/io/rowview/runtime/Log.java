package io.rowview.runtime;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Lines on standard error: the agent starts before any logger, and Spark keeps that stream. */
public final class Log {
  public static final String VERSION =
      Objects.requireNonNullElse(Log.class.getPackage().getImplementationVersion(), "dev");

  private static final int MOST_WARNINGS = 100;
  private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

  private Log() {}

  public static void print(String message) {
    System.err.println(line(message));
  }

  public static void warn(String message) {
    print("WARNING: " + message);
  }

  /** Warns once per JVM of what every task would meet again. */
  public static void warnOnce(String topic, String message) {
    if (WARNED.size() < MOST_WARNINGS && WARNED.add(topic)) {
      warn(message);
    }
  }

  public static String line(String message) {
    return "rowview " + VERSION + ": " + printable(message);
  }

  /** Escapes what would let a path or another user's text start a line or steer a terminal. */
  public static String printable(String text) {
    StringBuilder printable = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (Character.getType(character)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            printable.append(String.format(Locale.ROOT, "\\u%04x", (int) character));
        default -> printable.append(character);
      }
    }
    return printable.toString();
  }
}
