package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Installs each copy of a library once, however many threads load its classes. */
final class LibraryCopies {
  /** Drivers and executors load this as they start; masters and workers never do. */
  static final String FIRST_SIGN = "org.apache.spark.SparkEnv";

  private interface Installer {
    LibraryCopy install() throws IOException, ReflectiveOperationException;
  }

  private final Catalog catalog;
  private final Settings settings;
  private final Instrumentation instrumentation;
  private final Map<ClassLoader, CompletableFuture<Optional<LibraryCopy>>> sparks =
      new ConcurrentHashMap<>();

  /** By library. A session's loader must stay free to go, and a copy refers to its loader. */
  private final Map<ClassLoader, Map<Library, WeakReference<LibraryCopy>>> later =
      Collections.synchronizedMap(new WeakHashMap<>());

  LibraryCopies(Catalog catalog, Settings settings, Instrumentation instrumentation) {
    this.catalog = catalog;
    this.settings = settings;
    this.instrumentation = instrumentation;
  }

  /**
   * Spark needs seconds to reach a hooked class, so the plan is made meanwhile. A thread that waits
   * for it holds a class-loading lock, which is safe only where that lock is one class's own.
   */
  void installSparkAhead(ClassLoader loader) {
    if (loader.isRegisteredAsParallelCapable()) {
      sparks.computeIfAbsent(
          loader,
          unused ->
              CompletableFuture.supplyAsync(
                  () -> installSpark(loader), LibraryCopies::startThread));
    }
  }

  boolean hasSpark(ClassLoader loader) {
    return sparks.containsKey(loader);
  }

  /** Nothing if it could not be installed. */
  Optional<LibraryCopy> of(HookedLibrary library, ClassLoader loader) {
    if (library.library().equals(Library.SPARK)) {
      return sparks
          .computeIfAbsent(
              loader, unused -> CompletableFuture.completedFuture(installSpark(loader)))
          .join();
    }
    return Optional.ofNullable(
        later
            .computeIfAbsent(loader, unused -> new ConcurrentHashMap<>())
            .computeIfAbsent(
                library.library(),
                unused -> new WeakReference<>(installLater(library, loader).orElse(null)))
            .get());
  }

  private Optional<LibraryCopy> installSpark(ClassLoader loader) {
    Optional<LibraryCopy> spark =
        attempt(
            () -> LibraryCopy.ofSpark(catalog, loader, settings, instrumentation),
            "Every patch is off, and Spark runs stock.");
    spark.ifPresent(copy -> copy.installation().findLaterCopiesWith(this::beside));
    return spark;
  }

  private Optional<Installation> beside(Patch patch, Class<?> type) {
    return catalog.later().stream()
        .filter(library -> library.library().ownPatches().contains(patch))
        .findFirst()
        .filter(library -> definesHookedClass(type.getClassLoader(), library))
        .flatMap(library -> of(library, type.getClassLoader()))
        .map(LibraryCopy::installation);
  }

  /** Loading that class installs the copy, with the loader's locks taken in their usual order. */
  private static boolean definesHookedClass(ClassLoader loader, HookedLibrary library) {
    try {
      return Class.forName(library.hooks().get(0).className(), false, loader).getClassLoader()
          == loader;
    } catch (ClassNotFoundException | LinkageError incomplete) {
      return false;
    }
  }

  /** Spark's child-first loader hides its parent, so the Spark is found by asking for a class. */
  private Optional<LibraryCopy> installLater(HookedLibrary library, ClassLoader loader) {
    try {
      return of(catalog.spark(), Class.forName(FIRST_SIGN, false, loader).getClassLoader())
          .flatMap(
              spark ->
                  attempt(
                      () -> spark.beneath(library, loader, instrumentation),
                      library.library() + " runs stock."));
    } catch (ClassNotFoundException usedWithoutSpark) {
      return Optional.empty();
    }
  }

  /** The JVM would drop an exception from a transformer without a word. */
  private static Optional<LibraryCopy> attempt(Installer installer, String otherwise) {
    try {
      return Optional.of(installer.install());
    } catch (Exception | LinkageError failure) {
      Log.warn(
          (failure instanceof IOException ? failure.getMessage() : failure.toString())
              + ". "
              + otherwise);
      return Optional.empty();
    }
  }

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "rowview-start-up");
    thread.setDaemon(true);
    thread.start();
  }
}
