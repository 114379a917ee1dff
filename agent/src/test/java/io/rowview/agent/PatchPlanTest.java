package io.rowview.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.Hook;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

class PatchPlanTest {
  private static final Catalog CATALOG = WritePathLoader.catalog();
  private static final ClassFiles SPARK = ClassFiles.of(PatchPlanTest.class.getClassLoader());
  private static final String PARQUET_WRITER =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter";

  @Test
  void hooksChangeNoClassesShape() throws IOException {
    PatchPlan plan = PatchPlan.ofSpark(CATALOG, SPARK, Settings.DEFAULT);

    assertThat(plan.installation().refusals()).isEmpty();
    for (Hook hook : CATALOG.spark().hooks()) {
      if (hook.skippedGenerations().contains("v4_1")) {
        continue;
      }
      byte[] original = SPARK.classFile(hook.className()).orElseThrow();
      byte[] patched = plan.patch(hook.className(), original).orElseThrow();
      assertThat(patched).as(hook.className()).isNotEqualTo(original);
      assertThat(shape(patched)).isEqualTo(shape(original));
    }
  }

  @Test
  void aDisabledPatchLeavesItsClassAlone() throws IOException {
    PatchPlan plan =
        PatchPlan.ofSpark(CATALOG, SPARK, Settings.DEFAULT.withArguments("disable=parquet"));

    assertThat(plan.patch(PARQUET_WRITER, SPARK.classFile(PARQUET_WRITER).orElseThrow())).isEmpty();
    assertThat(plan.summary()).endsWith("off: parquet (by argument)");
  }

  @Test
  void aPatchThatLosesOneHookIsRefusedWhole() throws IOException {
    PatchPlan plan = PatchPlan.ofSpark(CATALOG, SPARK, Settings.DEFAULT);

    plan.refuseHooksOn("org.apache.spark.rdd.MapPartitionsRDD", new VerifyError("planted"));

    String sorter = "org.apache.spark.sql.execution.UnsafeExternalRowSorter";
    assertThat(plan.installation().refusals())
        .containsOnlyKeys(Patch.VIEWS, Patch.GROUP, Patch.PARSE, Patch.SHUFFLE);
    assertThat(plan.patch(sorter, SPARK.classFile(sorter).orElseThrow())).isEmpty();
  }

  @Test
  void sparkWithoutItsSqlGetsNoPatch() throws IOException {
    ClassFiles core = path -> path.contains("/sql/") ? Optional.empty() : SPARK.resource(path);

    assertThat(PatchPlan.ofSpark(CATALOG, core, Settings.DEFAULT).summary())
        .contains("on: none", "no Spark SQL");
  }

  @Test
  void aJvmThatGuardsFinalFieldsGetsOnlyTheFills() throws IOException {
    assertThat(PatchPlan.ofSpark(CATALOG, SPARK, Settings.DEFAULT, false).summary())
        .contains("on: fills+arrow;", "--enable-final-field-mutation");
  }

  @Test
  void aLibraryThatIsNotInstalledLeavesItsPatchAbsentAndRefusesNone() throws IOException {
    ClassFiles withoutOrc =
        path -> path.startsWith("org/apache/orc/") ? Optional.empty() : SPARK.resource(path);
    assertThat(PatchPlan.ofSpark(CATALOG, withoutOrc, Settings.DEFAULT).summary())
        .endsWith(
            "on: views+fills+parquet+group+writers+csv+json+scan+parse+shuffle+sort+splice+arrow; absent: orc");
  }

  private static List<String> shape(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    List<String> members = new ArrayList<>(List.of(reader.getInterfaces()));
    members.add(reader.getAccess() + " " + reader.getSuperName());
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            members.add(access + " " + name + descriptor);
            return null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            members.add(access + " " + name + descriptor);
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    return members;
  }
}
