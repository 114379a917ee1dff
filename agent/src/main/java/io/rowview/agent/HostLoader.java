package io.rowview.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The class loader of a library, in which the agent defines the few classes that it must see. */
final class HostLoader {
  /** A class of ours that a loader keeps, and with it whatever a {@code ClassValue} ties to it. */
  private interface Anchor {}

  private static final ClassValue<List<Object>> KEPT =
      new ClassValue<>() {
        @Override
        protected List<Object> computeValue(Class<?> anchor) {
          return new CopyOnWriteArrayList<>();
        }
      };

  private final ClassLoader loader;
  private final Method find;
  private final Method define;

  HostLoader(ClassLoader loader, Instrumentation instrumentation) throws NoSuchMethodException {
    Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(HostLoader.class.getModule()));
    instrumentation.redefineModule(
        ClassLoader.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    this.loader = loader;
    this.find = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
    this.define =
        ClassLoader.class.getDeclaredMethod(
            "defineClass", String.class, byte[].class, int.class, int.class);
    find.setAccessible(true);
    define.setAccessible(true);
  }

  /** The loader gets a class of its own, even where it could see another loader's. */
  Class<?> define(String name) throws ReflectiveOperationException {
    byte[] classFile = WritePathLoader.JAR.classFile(name).orElseThrow();
    try {
      return (Class<?>) define.invoke(loader, name, classFile, 0, classFile.length);
    } catch (InvocationTargetException failure) {
      // Another library in this loader, or an earlier start of the agent, may have defined it.
      if (find.invoke(loader, name) instanceof Class<?> own && own.getClassLoader() == loader) {
        return own;
      }
      throw failure;
    }
  }

  /** Keeps an object for as long as the loader lives, without keeping the loader. */
  void keep(Object kept) throws ReflectiveOperationException {
    KEPT.get(define(Anchor.class.getName())).add(kept);
  }
}
