package io.rowview.plan.stage;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.util.Utils;

/**
 * A class loader that remembers which names its parent does not have. Janino takes each prefix of a
 * qualified name for a class, and searches every jar for {@code org} and {@code org.apache}. That
 * is half the time of a compilation.
 */
final class AbsentClasses extends ClassLoader {
  private static final Map<ClassLoader, Set<String>> BY_LOADER =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<String> absent;

  private AbsentClasses(ClassLoader parent) {
    super(parent);
    absent = BY_LOADER.computeIfAbsent(parent, unused -> ConcurrentHashMap.newKeySet());
  }

  /** Spark compiles against the thread's context loader. */
  static <T> T rememberedDuring(Supplier<T> compilation) {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    AbsentClasses loader = new AbsentClasses(Utils.getContextOrSparkClassLoader());
    thread.setContextClassLoader(loader);
    try {
      return compilation.get();
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (absent.contains(name)) {
      throw new ClassNotFoundException(name);
    }
    try {
      return getParent().loadClass(name);
    } catch (ClassNotFoundException missing) {
      absent.add(name);
      throw missing;
    }
  }
}
