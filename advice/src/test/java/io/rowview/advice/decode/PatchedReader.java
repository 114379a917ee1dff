package io.rowview.advice.decode;

import io.rowview.advice.gate.Gates;
import io.rowview.catalog.Hook;
import io.rowview.engine.testing.InTask;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;

/** Weaves the scan's hooks into this JVM's Spark, and counts what they do in {@link InTask}s. */
final class PatchedReader {
  static int taken;
  static int leftToSpark;

  private static boolean installed;
  private static final Supplier<TaskDecoder> DECODERS = TaskDecoder.finder(InTask.tasks());

  private PatchedReader() {}

  static void install() throws ClassNotFoundException {
    if (installed) {
      return;
    }
    installed = true;
    Object entry =
        Proxy.newProxyInstance(
            DecodeGate.class.getClassLoader(),
            new Class<?>[] {DecodeGate.class},
            (self, method, given) -> call(method, given));
    Gates.open(DecodeGate.class, () -> entry);
    ByteBuddyAgent.install();
    Map<String, List<Hook>> byClass =
        new DecodeAdvice().hooks().stream().collect(Collectors.groupingBy(Hook::className));
    for (Map.Entry<String, List<Hook>> hooks : byClass.entrySet()) {
      Class<?> hooked = Class.forName(hooks.getKey());
      DynamicType.Builder<?> woven = new ByteBuddy().redefine(hooked);
      for (Hook hook : hooks.getValue()) {
        woven =
            woven.visit(
                Advice.to(hook.advice()).on(m -> m.getInternalName().equals(hook.method())));
      }
      woven.make().load(hooked.getClassLoader(), ClassReloadingStrategy.fromInstalledAgent());
    }
  }

  private static Object call(Method method, Object[] given) {
    TaskDecoder decoder = DECODERS.get();
    if (decoder == null) {
      return null;
    }
    if (method.getName().equals("columnOpened")) {
      decoder.columnOpened(given[0]);
      return null;
    }
    Object outcome =
        method.getName().equals("assemble")
            ? decoder.assemble(given[0], given[1], given[2], given[3])
            : decoder.decodePiece(given[0], (Object[]) given[1]);
    taken += outcome == null ? 0 : 1;
    leftToSpark += outcome == null ? 1 : 0;
    return outcome;
  }
}
