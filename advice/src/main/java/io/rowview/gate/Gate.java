package io.rowview.gate;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The one class of ours that patched code links against. It stays a single class file that names
 * only the JDK, so that the agent can define a copy in a Spark loader that cannot see the jar.
 */
public final class Gate {
  private static final Map<ClassLoader, Gate> GATES = new ConcurrentHashMap<>();

  private final ClassLoader writePath;
  private final Map<String, MethodHandle> entries = new ConcurrentHashMap<>();

  private Gate(ClassLoader writePath) {
    this.writePath = writePath;
  }

  public static void open(ClassLoader spark, ClassLoader writePath) {
    GATES.put(spark, new Gate(writePath));
  }

  public static boolean isOpen(Class<?> host) {
    return GATES.containsKey(host.getClassLoader());
  }

  /**
   * A public static method of the write path that serves this host class's Spark.
   *
   * @param name the class and the method, as in {@code io.rowview.route.WritePath.writeAll}
   */
  public static MethodHandle entry(Class<?> host, String name) {
    Gate gate = Objects.requireNonNull(GATES.get(host.getClassLoader()), "rowview's gate");
    MethodHandle entry = gate.entries.get(name);
    if (entry == null) {
      entry = gate.find(name);
      gate.entries.put(name, entry);
    }
    return entry;
  }

  private MethodHandle find(String name) {
    int dot = name.lastIndexOf('.');
    try {
      for (Method method : writePath.loadClass(name.substring(0, dot)).getMethods()) {
        if (method.getName().equals(name.substring(dot + 1))
            && Modifier.isStatic(method.getModifiers())) {
          return MethodHandles.publicLookup().unreflect(method);
        }
      }
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(name, missing);
    }
    throw new NoSuchMethodError(name);
  }
}
