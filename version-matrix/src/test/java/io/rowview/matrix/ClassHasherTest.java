package io.rowview.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassHasherTest {
  @Test
  void ignoresLineNumbersAndTheOrderOfTheConstantPool() {
    byte[] original =
        ClassFiles.of(getClass().getClassLoader()).classFile(Matrix.class.getName()).orElseThrow();
    ClassWriter writer = new ClassWriter(0);
    for (int i = 0; i < 300; i++) {
      writer.newConst("padding " + i);
    }
    new ClassReader(original).accept(writer, ClassReader.SKIP_DEBUG);

    assertThat(writer.toByteArray()).isNotEqualTo(original);
    assertThat(hashes(writer.toByteArray())).containsKey("select").isEqualTo(hashes(original));
  }

  @Property(tries = 200, seed = "1")
  void aChangedConstantChangesItsMethodAlone(@ForAll String before, @ForAll String after) {
    Assume.that(!before.equals(after));
    Map<String, Integer> left = hashes(Map.of("write", before, "close", "same"));
    Map<String, Integer> right = hashes(Map.of("write", after, "close", "same"));

    assertThat(left.get("write")).isNotEqualTo(right.get("write"));
    assertThat(left.get("close")).isEqualTo(right.get("close"));
  }

  @Test
  void tellsConstantsOfDifferentTypesApart() {
    assertThat(hashes(Map.of("write", 1)))
        .isNotEqualTo(hashes(Map.of("write", "1")))
        .isNotEqualTo(hashes(Map.of("write", 1L)));
    assertThat(hashes(Map.of("write", 0.0))).isNotEqualTo(hashes(Map.of("write", -0.0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"$anonfun$write$1$adapted", "lambda$write$0", "org$apache$Owner$$write"})
  void chargesGeneratedMethodsToTheMethodInTheSource(String generated) {
    assertThat(hashes(Map.of(generated, "x"))).containsOnlyKeys("write", ClassHasher.LAYOUT);
  }

  @Test
  void aNewLambdaDoesNotChangeTheMethodThatListsThemAll() {
    assertThat(hashes(Map.of("$deserializeLambda$", "one")))
        .containsKey("$deserializeLambda")
        .isEqualTo(hashes(Map.of("$deserializeLambda$", "two")));
  }

  @Test
  void theStartOfAMethodEndsAtItsFirstReturn() {
    Map<String, Integer> known = startAndWhole("shortcut", "rest");

    assertThat(startAndWhole("shortcut", "other"))
        .containsEntry("write@start", known.get("write@start"))
        .doesNotContainEntry("write", known.get("write"));
    assertThat(startAndWhole("other", "rest"))
        .doesNotContainEntry("write@start", known.get("write@start"));
  }

  private static Map<String, Integer> startAndWhole(String... returned) {
    byte[] classFile =
        new FakeBuild("1")
            .with("a.B", Map.of("write", List.of(returned)))
            .classFile("a.B")
            .orElseThrow();
    return new ClassHasher(classFile, member -> member.startsWith("write")).members();
  }

  private static Map<String, Integer> hashes(Map<String, Object> methods) {
    return hashes(new FakeBuild("1").with("a.B", methods).classFile("a.B").orElseThrow());
  }

  private static Map<String, Integer> hashes(byte[] classFile) {
    return new ClassHasher(classFile, member -> !member.endsWith(ClassHasher.START)).members();
  }
}
