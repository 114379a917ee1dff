package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.Hook;
import io.rowview.catalog.HookedLibrary;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sees every class that the JVM loads, and picks out by name the few that have hooks. */
final class LibraryWatcher implements ClassFileTransformer {
  private final Supplier<Catalog> catalog;
  private final Settings settings;
  private final Instrumentation instrumentation;

  /** Made with the first of Apache's classes, so that a JVM without any pays nothing. */
  private volatile @Nullable Watched watched;

  private record Watched(
      HookedLibrary spark, Map<String, HookedLibrary> byClass, LibraryCopies copies) {}

  LibraryWatcher(Supplier<Catalog> catalog, Settings settings, Instrumentation instrumentation) {
    this.catalog = catalog;
    this.settings = settings;
    this.instrumentation = instrumentation;
  }

  /** Also patches what is loaded already, as it is when the plugin attaches the agent. */
  void start() {
    instrumentation.addTransformer(this, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().startsWith("org.apache.") && type.getClassLoader() != null) {
        patchLoaded(type);
      }
    }
  }

  void stop() {
    instrumentation.removeTransformer(this);
  }

  Optional<Installation> installationOf(ClassLoader spark) {
    return watched().copies.of(watched().spark, spark).map(LibraryCopy::installation);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader == null || internalName == null || !internalName.startsWith("org/apache/")) {
      return null;
    }
    String name = internalName.replace('/', '.');
    if (name.equals(LibraryCopies.FIRST_SIGN)) {
      watched().copies.installSparkAhead(loader);
    }
    return copyToPatch(name, loader).flatMap(copy -> copy.patch(name, classFile)).orElse(null);
  }

  /** A job may bring a parquet-java of its own, in a loader that has no Spark. That stays stock. */
  private Optional<LibraryCopy> copyToPatch(String className, ClassLoader loader) {
    HookedLibrary library = watched().byClass.get(className);
    return library == null
            || (className.startsWith("org.apache.parquet.") && !watched().copies.hasSpark(loader))
        ? Optional.empty()
        : watched().copies.of(library, loader);
  }

  private void patchLoaded(Class<?> type) {
    if (type.getName().equals(LibraryCopies.FIRST_SIGN)) {
      installationOf(type.getClassLoader());
    }
    Optional<LibraryCopy> copy = copyToPatch(type.getName(), type.getClassLoader());
    try {
      if (copy.isPresent()) {
        instrumentation.retransformClasses(type);
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
      copy.orElseThrow().giveUp(type.getName(), failure);
    }
  }

  private Watched watched() {
    Watched known = watched;
    return known != null ? known : readCatalog();
  }

  private synchronized Watched readCatalog() {
    Watched known = watched;
    if (known == null) {
      Catalog all = catalog.get();
      Map<String, HookedLibrary> byClass = new HashMap<>();
      for (HookedLibrary library : all.hooked()) {
        for (Hook hook : library.hooks()) {
          byClass.put(hook.className(), library);
        }
      }
      known = new Watched(all.spark(), byClass, new LibraryCopies(all, settings, instrumentation));
      watched = known;
    }
    return known;
  }
}
