package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A hooked library as one class loader has it. A transformer installs it or waits for that, so
 * installing loads no class of the library. From then on its gate keeps it alive.
 */
final class LibraryCopy implements Supplier<Object> {
  private final HookedLibrary library;
  private final Plan plan;
  private final WritePathLoader writePath;

  private LibraryCopy(HookedLibrary library, Plan plan, WritePathLoader writePath) {
    this.library = library;
    this.plan = plan;
    this.writePath = writePath;
  }

  static LibraryCopy ofSpark(
      Catalog catalog, ClassLoader loader, Settings settings, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Plan plan = Plan.ofSpark(catalog, ClassFiles.of(loader), settings);
    LibraryCopy spark =
        new LibraryCopy(catalog.spark(), plan, WritePathLoader.ofSpark(loader, catalog.spark()));
    spark.openGate(loader, instrumentation);
    plan.adviceToCertifyAgain().ifPresent(Log::warn);
    return spark;
  }

  /** A copy of a library that writes through this Spark. */
  LibraryCopy beneath(HookedLibrary later, ClassLoader loader, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    LibraryCopy copy =
        new LibraryCopy(
            later, plan.beneath(later, ClassFiles.of(loader)), writePath.beneath(loader, later));
    copy.openGate(loader, instrumentation);
    return copy;
  }

  /** Makes what the gate leads to. The gate asks once, when a hook first runs. */
  @Override
  public Object get() {
    try {
      return writePath
          .loadClass(library.entryClass())
          .getConstructor(Installation.class)
          .newInstance(installation());
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(library.entryClass(), failure);
    }
  }

  Installation installation() {
    return plan.installation();
  }

  Optional<byte[]> patch(String className, byte[] classFile) {
    try {
      return plan.patch(className, classFile);
    } catch (RuntimeException | LinkageError failure) {
      giveUp(className, failure);
      return Optional.empty();
    }
  }

  /** Hooks that are in place already stay, and from now on no task allows their patch. */
  void giveUp(String className, Throwable failure) {
    String patches = Patch.join(plan.refuseHooksOn(className, failure));
    Log.warn("cannot hook " + className + ": " + failure + "; refused: " + patches);
  }

  private void openGate(ClassLoader loader, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    gateIn(loader, instrumentation).getMethod("open", Supplier.class).invoke(null, this);
    Log.print(plan.summary());
  }

  /** Each copy has a gate of its own, even where its loader could see another's. */
  private Class<?> gateIn(ClassLoader loader, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    String name = library.gateClass();
    if (loader == LibraryCopy.class.getClassLoader()) {
      return Class.forName(name, true, loader);
    }
    Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(LibraryCopy.class.getModule()));
    instrumentation.redefineModule(
        ClassLoader.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    Method find = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
    Method define =
        ClassLoader.class.getDeclaredMethod(
            "defineClass", String.class, byte[].class, int.class, int.class);
    find.setAccessible(true);
    define.setAccessible(true);
    // A loader with a copy of our jar may have loaded the gate by itself.
    if (find.invoke(loader, name) instanceof Class<?> loaded && loaded.getClassLoader() == loader) {
      return loaded;
    }
    byte[] gate = WritePathLoader.JAR.classFile(name).orElseThrow();
    return (Class<?>) define.invoke(loader, name, gate, 0, gate.length);
  }
}
