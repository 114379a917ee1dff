package io.rowview.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

class NestmateReferencesTest {
  private static final class Secret {
    private final long number;

    private Secret(long number) {
      this.number = number;
    }

    private long number() {
      return number;
    }

    private static long twice(long number) {
      return 2 * number;
    }
  }

  public static final class Referrer implements Supplier<List<Long>> {
    @Override
    public List<Long> get() {
      LongFunction<Secret> constructor = Secret::new;
      LongSupplier bound = constructor.apply(3)::number;
      Function<Secret, Long> unbound = Secret::number;
      LongUnaryOperator shared = Secret::twice;
      return List.of(bound.getAsLong(), unbound.apply(constructor.apply(5)), shared.applyAsLong(7));
    }
  }

  @Test
  void referencesGiveTheSameResults() throws Exception {
    ClassLoader lowered =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) {
            byte[] bytes = lower(name);
            return defineClass(name, bytes, 0, bytes.length);
          }
        };
    Object referrer = lowered.loadClass(Referrer.class.getName()).getConstructor().newInstance();

    assertThat(((Supplier<?>) referrer).get()).isEqualTo(List.of(3L, 5L, 14L));
  }

  @Test
  void noLambdaReachesIntoAnotherClass() {
    ClassNode referrer = new ClassNode();
    new ClassReader(lower(Referrer.class.getName())).accept(referrer, 0);

    assertThat(
            referrer.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .filter(InvokeDynamicInsnNode.class::isInstance)
                .map(call -> ((Handle) ((InvokeDynamicInsnNode) call).bsmArgs[1]).getOwner()))
        .hasSize(4)
        .containsOnly(referrer.name);
  }

  private static byte[] lower(String name) {
    try (InputStream file =
        Referrer.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      return Lowering.lower(file.readAllBytes());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
