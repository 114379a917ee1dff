package io.rowview.agent;

import io.rowview.catalog.Hook;
import io.rowview.matrix.ClassFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.matcher.ElementMatcher;
import net.bytebuddy.pool.TypePool;

/**
 * Inlines advice into a class file. It drives Byte Buddy's advice visitor directly, since the type
 * builders around it would only add to start-up.
 */
final class Weaver {
  private final ClassFiles host;

  /** The advice and the types that it names, which are the same for every class that is woven. */
  private final TypePool shared;

  Weaver(ClassFiles host) {
    this.host = host;
    this.shared = poolOver(new Locator("", new byte[0], host));
  }

  /** Fails if a patch's hook finds no method to bind to. */
  byte[] weave(String className, byte[] classFile, List<Hook> hooks) {
    ClassFileLocator locator = new Locator(className, classFile, host);
    TypePool pool = poolOver(locator);
    TypeDescription type = pool.describe(className).resolve();
    ClassReader reader = new ClassReader(classFile);
    AsmVisitorWrapper.ForDeclaredMethods advice = new AsmVisitorWrapper.ForDeclaredMethods();
    Set<String> inlined = new HashSet<>();
    for (Hook hook : hooks) {
      ElementMatcher<MethodDescription> hooked =
          method ->
              !method.isBridge() && hook.matches(method.getInternalName(), method.getDescriptor());
      if (!hook.patches().isEmpty() && type.getDeclaredMethods().filter(hooked).isEmpty()) {
        throw new NoSuchMethodError(hook.method());
      }
      // Several patches may ask for one piece of advice.
      if (inlined.add(hook.method() + " " + hook.advice().getName())) {
        advice =
            advice.invokable(
                hooked, Advice.to(shared.describe(hook.advice().getName()).resolve(), locator));
      }
    }
    ClassFileVersion version = ClassFileVersion.ofClassFile(classFile);
    // The disabled context rejects anything that would add a member to the class.
    Implementation.Context context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            new AuxiliaryType.NamingStrategy.Enumerating("rowview"),
            TypeInitializer.None.INSTANCE,
            version,
            version,
            Implementation.Context.FrameGeneration.GENERATE);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        advice.wrap(
            type, writer, context, pool, type.getDeclaredFields(), type.getDeclaredMethods(), 0, 0),
        0);
    return writer.toByteArray();
  }

  /** Lazy, so that only the types which the advice needs to know about are read. */
  private static TypePool poolOver(ClassFileLocator locator) {
    return new TypePool.Default.WithLazyResolution(
        new TypePool.CacheProvider.Simple(), locator, TypePool.Default.ReaderMode.FAST);
  }

  /** Finds the class being woven, then ours, then the host's. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Locator(String className, byte[] classFile, ClassFiles host)
      implements ClassFileLocator {

    @Override
    public Resolution locate(String name) {
      Optional<byte[]> found =
          name.equals(className)
              ? Optional.of(classFile)
              : (name.startsWith("io.rowview.") ? WritePathLoader.JAR : host).classFile(name);
      return found.isPresent()
          ? new Resolution.Explicit(found.get())
          : new Resolution.Illegal(name);
    }

    @Override
    public void close() {}
  }
}
