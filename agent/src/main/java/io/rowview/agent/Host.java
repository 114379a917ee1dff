package io.rowview.agent;

import io.rowview.gate.Gate;
import io.rowview.gate.Installation;
import io.rowview.gate.Log;
import io.rowview.gate.Settings;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One Spark in this JVM: that of one class loader. */
final class Host {
  private final Plan plan;

  private Host(Plan plan) {
    this.plan = plan;
  }

  /** A transformer runs this or waits for it, so it must load no class of Spark. */
  static Host install(ClassLoader spark, Settings settings, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Plan plan = Plan.of(ClassFiles.of(spark), settings);
    gateOf(spark, instrumentation)
        .getMethod("open", ClassLoader.class, ClassLoader.class)
        .invoke(null, spark, new WritePathLoader(spark, plan.installation()));
    Log.print(plan.summary());
    return new Host(plan);
  }

  /** Spark's loader cannot see a jar from {@code --jars}, nor the system's if it is isolated. */
  private static Class<?> gateOf(ClassLoader spark, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    String name = Gate.class.getName();
    try {
      return Class.forName(name, true, spark);
    } catch (ClassNotFoundException invisible) {
      Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(Host.class.getModule()));
      instrumentation.redefineModule(
          ClassLoader.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
      Method define =
          ClassLoader.class.getDeclaredMethod(
              "defineClass", String.class, byte[].class, int.class, int.class);
      define.setAccessible(true);
      byte[] gate = WritePathLoader.JAR.classFile(name).orElseThrow();
      return (Class<?>) define.invoke(spark, name, gate, 0, gate.length);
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
}
