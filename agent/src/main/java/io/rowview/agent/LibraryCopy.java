package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.Gate;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A hooked library as one class loader has it. A transformer installs it or waits for that, so
 * installing loads no class of the library. From then on its class loader keeps it alive.
 */
final class LibraryCopy {
  private final PatchPlan plan;
  private final WritePathLoader writePath;
  private final GateEntries entries;

  /** The class that leads from every gate of this Spark and its later libraries to its entry. */
  private final Class<?> gates;

  private LibraryCopy(
      PatchPlan plan, WritePathLoader writePath, @Nullable GateEntries ofSpark, Class<?> gates) {
    this.plan = plan;
    this.writePath = writePath;
    this.entries = new GateEntries(plan.installation(), ofSpark);
    this.gates = gates;
    plan.installation().loadAdviceWith(writePath);
  }

  static LibraryCopy ofSpark(
      Catalog catalog, ClassLoader loader, Settings settings, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    PatchPlan plan =
        PatchPlan.ofSpark(
            catalog,
            ClassFiles.of(loader),
            settings.withMatrix(settings.matrix().or(OwnJar::storedMatrix)));
    HostLoader host = new HostLoader(loader, instrumentation);
    LibraryCopy spark =
        new LibraryCopy(
            plan, WritePathLoader.ofSpark(loader, catalog.spark()), null, host.define(Agent.GATES));
    spark.openGates(catalog.spark(), host);
    plan.adviceToCertifyAgain().ifPresent(Log::warn);
    return spark;
  }

  /** A copy of a library that writes through this Spark. */
  LibraryCopy beneath(HookedLibrary later, ClassLoader loader, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    // A loader that lets only Spark's own classes through would fail the inlined advice.
    if (Class.forName(Agent.GATES, false, loader) != gates) {
      throw new IOException("the class loader of " + later.library() + " hides Spark's gates");
    }
    LibraryCopy copy =
        new LibraryCopy(
            plan.beneath(later, ClassFiles.of(loader)),
            writePath.beneath(loader, later),
            entries,
            gates);
    HostLoader host = new HostLoader(loader, instrumentation);
    host.keep(copy);
    copy.openGates(later, host);
    return copy;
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

  private void openGates(HookedLibrary library, HostLoader host)
      throws ReflectiveOperationException {
    Method open = gates.getMethod("open", Class.class, Supplier.class);
    for (Gate gate : library.gates()) {
      Supplier<Object> entry = () -> entries.get(gate.entry());
      open.invoke(null, host.define(gate.type()), entry);
    }
    Log.print(plan.summary());
  }
}
