package io.rowview.lowering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LoweringTest {
  private static final Class<?> LOWERED_SAMPLE = lowered(Sample.class);
  private static final double[] DOUBLES = {0.0, -0.0, Double.NaN, 1.5};

  public record Sample(
      boolean flag,
      char letter,
      byte tiny,
      short small,
      int id,
      long big,
      float rough,
      double fine,
      String text) {}

  public static final class Lists implements Supplier<List<String>> {
    @Override
    public List<String> get() {
      return Stream.of("a", null).toList();
    }
  }

  static final class TooNew {
    static Function<String, String> reference() {
      return String::stripIndent;
    }

    static String calls(String text, StringBuilder builder) {
      return builder.isEmpty() ? text.strip() : HexFormat.of().toHexDigits(1);
    }
  }

  @Property(seed = "11", tries = 300)
  void aLoweredRecordComparesHashesAndPrintsAsARecord(
      @ForAll @IntRange(max = 3) int seed,
      @ForAll @IntRange(max = 3) int otherSeed,
      @ForAll @IntRange(max = 8) int changed)
      throws Exception {
    Object[] values = values(seed);
    Object[] others = values(seed);
    others[changed] = values(otherSeed)[changed];
    Object record = make(Sample.class, values);
    Object lowered = make(LOWERED_SAMPLE, values);

    assertThat(LOWERED_SAMPLE.getSuperclass()).isEqualTo(Object.class);
    assertThat(lowered).hasToString(record.toString()).hasSameHashCodeAs(record);
    assertThat(lowered.equals(make(LOWERED_SAMPLE, others)))
        .isEqualTo(record.equals(make(Sample.class, others)));
    assertThat(lowered).isNotEqualTo(record).isNotEqualTo(null);
  }

  @Test
  void aStreamsListKeepsItsNullsAndCannotChange() throws Exception {
    List<?> list = (List<?>) ((Supplier<?>) make(lowered(Lists.class))).get();

    assertThat(list).isEqualTo(new Lists().get());
    assertThatThrownBy(() -> list.set(0, null)).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void namesWhatJava11Lacks() throws IOException {
    Java11Api api = Java11Api.ofThisJdk();

    assertThat(ByteBuffer.wrap(lower(Sample.class)).getShort(6)).isEqualTo((short) 55);
    assertThat(api.missingFor(lower(Sample.class))).isEmpty();
    assertThat(api.missingFor(lower(Lists.class))).isEmpty();
    assertThat(api.missingFor(lower(TooNew.class)))
        .contains(
            "java/lang/String.stripIndent()Ljava/lang/String;",
            "java/lang/StringBuilder.isEmpty()Z",
            "java/util/HexFormat")
        .noneMatch(use -> use.contains("strip("));
  }

  private static Object[] values(int seed) {
    return new Object[] {
      seed > 1,
      (char) ('a' + seed),
      (byte) -seed,
      (short) seed,
      seed << 30,
      (long) seed << 40,
      (float) DOUBLES[seed],
      DOUBLES[seed],
      seed == 0 ? null : "t" + seed
    };
  }

  private static Object make(Class<?> type, Object... values) throws Exception {
    return type.getConstructors()[0].newInstance(values);
  }

  private static byte[] lower(Class<?> type) {
    try (InputStream file =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return Lowering.lower(file.readAllBytes());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static Class<?> lowered(Class<?> type) {
    return new ClassLoader(null) {
      Class<?> define(byte[] bytes) {
        return defineClass(type.getName(), bytes, 0, bytes.length);
      }
    }.define(lower(type));
  }
}
