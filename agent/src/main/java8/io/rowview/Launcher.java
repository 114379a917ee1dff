package io.rowview;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/**
 * The jar's entry points. This class is compiled for Java 8, so that an old JVM can say why it runs
 * stock instead of failing to start.
 */
public final class Launcher {
  private static final int OLDEST_JAVA = 11;
  private static final int BAD_USAGE = 2;

  private Launcher() {}

  /** Never throws: an exception from here would stop the JVM. */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    if (!canRun()) {
      return;
    }
    try {
      Class.forName("io.rowview.agent.Agent")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, arguments == null ? "" : arguments, instrumentation);
    } catch (ReflectiveOperationException | LinkageError failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      System.err.println("rowview: WARNING: cannot start, and Spark runs stock: " + cause);
    }
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    if (javaIsTooOld()) {
      System.err.println(tooOld());
      System.exit(BAD_USAGE);
    }
    Class.forName("io.rowview.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** Says in one line why not, if this JVM is too old for the rest of the jar. */
  static boolean canRun() {
    if (javaIsTooOld()) {
      System.err.println(tooOld() + " Spark runs stock.");
    }
    return !javaIsTooOld();
  }

  private static boolean javaIsTooOld() {
    String version = System.getProperty("java.specification.version");
    return version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA;
  }

  private static String tooOld() {
    return "rowview: needs Java "
        + OLDEST_JAVA
        + " or later, and this is Java "
        + System.getProperty("java.version")
        + ".";
  }
}
