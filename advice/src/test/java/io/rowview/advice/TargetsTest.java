package io.rowview.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.gate.Gates;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Library;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Targets;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMember;
import io.rowview.reflect.Serves;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What a patch hooks or reaches into must be in its fingerprint, or a change there would pass
 * unseen.
 */
class TargetsTest {
  private static final Targets TARGETS = TestSpark.CATALOG.targets();

  private record Declared(Field constant, HostMember member) {
    List<Patch> serves() {
      Serves serves =
          Optional.ofNullable(constant.getAnnotation(Serves.class))
              .or(
                  () ->
                      Optional.ofNullable(constant.getDeclaringClass().getAnnotation(Serves.class)))
              .orElseThrow(() -> new AssertionError(constant + " serves no patch"));
      return Stream.concat(
              Stream.of(serves.value()),
              Stream.of(serves.kinds()).flatMap(kind -> Patch.ofKind(kind).stream()))
          .toList();
    }
  }

  @Test
  void everyHookedMethodIsATargetOfThePatchesThatNeedTheHook() {
    List<Hook> hooks =
        TestSpark.CATALOG.hooked().stream().flatMap(library -> library.hooks().stream()).toList();
    assertThat(hooks)
        .isNotEmpty()
        .allSatisfy(
            hook ->
                assertThat(hook.patches())
                    .allMatch(
                        patch ->
                            TARGETS.coverMethod(
                                patch, hook.className(), hook.method().replaceAll("\\(.*", ""))));
  }

  @Test
  void everyMemberThatIsReflectedOnIsATargetOfThePatchesThatItServes() throws Exception {
    assertThat(declared())
        .filteredOn(each -> !each.member.className().startsWith("java."))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            each ->
                assertThat(each.serves())
                    .as("%s", each.member)
                    .isNotEmpty()
                    .allMatch(patch -> covers(patch, each.member)));
  }

  @Test
  void noMemberIsDeclaredTwice() throws Exception {
    assertThat(declared()).map(each -> each.member.toString()).doesNotHaveDuplicates();
  }

  @Test
  void theBundledMatrixIsUpToDateAndHasEveryPatchForEveryRelease() throws IOException {
    Matrix matrix = new Matrix(TARGETS, Optional.empty());
    assertThat(matrix.bundled())
        .allSatisfy(
            build -> {
              assertThat(matrix.outdated(build)).as("%s", build.versions()).isEmpty();
              assertThat(build.passed())
                  .as("%s", build.versions())
                  .isEqualTo(build.patchesWithWork(TestSpark.CATALOG.libraries()));
            });
    assertThat(matrix.bundled())
        .map(
            build ->
                build.versions().of(Library.SPARK)
                    + " "
                    + build.versions().scala()
                    + " "
                    + build.versions().of(Library.DELTA)
                    + " "
                    + build.versions().of(Library.ICEBERG)
                    + " "
                    + build.javas().stream().map(String::valueOf).collect(joining(" ")))
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(Path.of("../version-matrix/releases.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList());
    for (Library library : TestSpark.CATALOG.libraries()) {
      assertThat(matrix.bundled())
          .map(build -> build.generation(library).orElse(""))
          .containsAll(library.generations());
    }
  }

  /** Iceberg's advice meets parquet-java under Iceberg's names for it. */
  private static boolean covers(Patch patch, HostMember member) {
    return Stream.of("", patch == Patch.ICEBERG ? "org.apache.iceberg.shaded." : "")
        .map(prefix -> prefix + member.className())
        .anyMatch(
            name ->
                member instanceof HostField
                    ? TARGETS.coverFields(patch, name)
                    : TARGETS.coverMethod(patch, name, member.name()));
  }

  private static List<Declared> declared() throws Exception {
    Path classes = Path.of(Gates.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Declared> declared = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (String file :
          files
              .map(path -> classes.relativize(path).toString())
              .filter(name -> name.endsWith(".class"))
              .toList()) {
        String name = file.replace(".class", "").replace(File.separatorChar, '.');
        for (Field field :
            Class.forName(name, false, TargetsTest.class.getClassLoader()).getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())
              && HostMember.class.isAssignableFrom(field.getType())) {
            field.setAccessible(true);
            declared.add(new Declared(field, (HostMember) field.get(null)));
          }
        }
      }
    }
    return declared;
  }
}
