package io.rowview.agent;

import io.rowview.advice.Hook;
import io.rowview.advice.Hooks;
import io.rowview.gate.Installation;
import io.rowview.gate.Log;
import io.rowview.gate.Settings;
import io.rowview.matrix.ClassFiles;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sees every class that the JVM loads, and picks out by name the few that have hooks. */
final class SparkWatcher implements ClassFileTransformer {
  /** Drivers and executors load this as they start; masters and workers never do. */
  private static final String FIRST_SIGN = "org.apache.spark.SparkEnv";

  private final Settings settings;
  private final Instrumentation instrumentation;
  private final Map<ClassLoader, CompletableFuture<Optional<Host>>> hosts =
      new ConcurrentHashMap<>();

  SparkWatcher(Settings settings, Instrumentation instrumentation) {
    this.settings = settings;
    this.instrumentation = instrumentation;
  }

  /** Loaded with the first of Apache's classes. */
  private static final class Watched {
    static final Set<String> NAMES = new HashSet<>(Set.of(FIRST_SIGN));

    static {
      for (Hook hook : Hooks.ALL) {
        NAMES.add(hook.className());
      }
    }
  }

  /** Also patches what is loaded already, as it is when the plugin attaches the agent. */
  void start() {
    instrumentation.addTransformer(this, true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().startsWith("org.apache.") && Watched.NAMES.contains(type.getName())) {
        loaded.add(type.getName().equals(FIRST_SIGN) ? 0 : loaded.size(), type);
      }
    }
    for (Class<?> type : loaded) {
      Optional<Host> host = hostOf(type.getClassLoader(), type.getName());
      try {
        if (host.isPresent() && !type.getName().equals(FIRST_SIGN)) {
          instrumentation.retransformClasses(type);
        }
      } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
        host.orElseThrow().giveUp(type.getName(), failure);
      }
    }
  }

  Optional<Installation> installationOf(ClassLoader spark) {
    return Optional.ofNullable(hosts.get(spark))
        .flatMap(CompletableFuture::join)
        .map(Host::installation);
  }

  void stop() {
    instrumentation.removeTransformer(this);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (internalName == null || !internalName.startsWith("org/apache/")) {
      return null;
    }
    String name = internalName.replace('/', '.');
    if (loader == null || !Watched.NAMES.contains(name)) {
      return null;
    }
    if (name.equals(FIRST_SIGN)) {
      installAhead(loader);
      return null;
    }
    return hostOf(loader, name).flatMap(host -> host.patch(name, classFile)).orElse(null);
  }

  /**
   * Spark needs seconds to reach a hooked class, so the plan is made meanwhile. A thread that waits
   * for it holds a class-loading lock, which is safe only where that lock is one class's own.
   */
  private void installAhead(ClassLoader loader) {
    if (loader.isRegisteredAsParallelCapable()) {
      hosts.computeIfAbsent(
          loader,
          unused ->
              CompletableFuture.supplyAsync(() -> install(loader), SparkWatcher::startThread));
    }
  }

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "rowview-start-up");
    thread.setDaemon(true);
    thread.start();
  }

  private Optional<Host> hostOf(@Nullable ClassLoader loader, String className) {
    if (loader == null) {
      return Optional.empty();
    }
    // A second copy of ORC, such as Hive's or a job's own, is not the one that Spark writes with.
    if (!className.startsWith("org.apache.spark.")
        && !hosts.containsKey(loader)
        && !(hosts.isEmpty() && ClassFiles.of(loader).hasSpark())) {
      return Optional.empty();
    }
    return hosts
        .computeIfAbsent(loader, unused -> CompletableFuture.completedFuture(install(loader)))
        .join();
  }

  /** The JVM would drop an exception from a transformer without a word. */
  private Optional<Host> install(ClassLoader loader) {
    try {
      return Optional.of(Host.install(loader, settings, instrumentation));
    } catch (Exception | LinkageError failure) {
      String why = failure instanceof IOException ? failure.getMessage() : failure.toString();
      Log.warn(why + ". Every patch is off, and Spark runs stock.");
      return Optional.empty();
    }
  }
}
