package io.rowview;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.rowview.matrix.Patch;
import java.lang.invoke.MethodHandle;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which code may know of which. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.rowview");

  private static final String[] JDK = {"java..", "org.jspecify..", ""};
  private static final String MATRIX = "io.rowview.matrix..";
  private static final String[] RUNTIME = {
    "io.rowview.runtime..", "io.rowview.report..", "io.rowview.catalog..", "io.rowview.reflect.."
  };
  private static final String ENGINE = "io.rowview.engine..";
  private static final String ADVICE = "io.rowview.advice..";
  private static final String PLAN = "io.rowview.plan..";

  @Test
  void theMatrixAndTheRuntimeKnowNothingAboveThem() {
    classes()
        .that()
        .resideInAPackage(MATRIX)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(JDK).or(resideInAnyPackage(MATRIX, "net.bytebuddy.jar.asm..")))
        .check(CLASSES);
    classes()
        .that()
        .resideInAnyPackage(RUNTIME)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(JDK)
                .or(resideInAnyPackage(RUNTIME))
                .or(resideInAnyPackage(MATRIX, "com.google.gson..")))
        .check(CLASSES);
  }

  @Test
  void aGateNamesOnlyTheJdk() {
    classes()
        .that()
        .haveNameMatching("io.rowview.advice.*Gates?")
        .should()
        .onlyDependOnClassesThat(resideInAnyPackage(JDK))
        .check(CLASSES);
  }

  @Test
  void theEngineHasNoHookAndNoReflection() {
    classes()
        .that()
        .resideInAPackage(ENGINE)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(JDK)
                .or(
                    resideInAnyPackage(
                        MATRIX,
                        ENGINE,
                        "io.rowview.runtime..",
                        "io.rowview.report..",
                        "javax.crypto..",
                        "org.apache..",
                        "scala..")))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage(ENGINE, PLAN, ADVICE)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.lang.reflect..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(MethodHandle.class)
        .orShould()
        .callMethod(Class.class, "getMethod", String.class, Class[].class)
        .check(CLASSES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void onlyAFormatsOwnPackagesKnowIt(String format) {
    noClasses()
        .that()
        .resideInAPackage(ENGINE)
        .and()
        .resideOutsideOfPackage("io.rowview.engine.format." + format + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(".." + format + "..")
        .orShould()
        .accessField(Patch.class, format.toUpperCase(Locale.ROOT))
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages("io.rowview.." + format + "..", "io.rowview.advice.iceberg.file")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.rowview.." + format + "..")
        .check(CLASSES);
  }

  @Test
  void adviceKnowsNothingOfTheAgentNorTheAgentOfIt() {
    classes()
        .that()
        .resideInAPackage(ADVICE)
        .should()
        .onlyDependOnClassesThat(
            resideOutsideOfPackage("io.rowview..")
                .or(resideInAnyPackage(RUNTIME))
                .or(resideInAnyPackage(MATRIX, ENGINE, PLAN, ADVICE)))
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages(ENGINE, PLAN, ADVICE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ENGINE, PLAN, ADVICE)
        .check(CLASSES);
  }

  /** So the test of targets finds them all. */
  @Test
  void membersOfLibrariesAreDeclaredAsConstants() {
    noClasses()
        .should()
        .callMethodWhere(
            DescribedPredicate.describe(
                "declares a member outside a static initializer",
                (JavaMethodCall call) ->
                    call.getName().equals("of")
                        && call.getTargetOwner()
                            .getSimpleName()
                            .matches("Host(Field|Method|Constructor)")
                        && !call.getOrigin().getName().equals("<clinit>")
                        && !call.getOriginOwner().equals(call.getTargetOwner())))
        .check(CLASSES);
  }

  @Test
  void onlyTheseReflectOnClassesThatHaveNoFingerprint() {
    assertThat(CLASSES.get("io.rowview.reflect.DynamicMembers").getDirectDependenciesToSelf())
        .map(dependency -> dependency.getOriginClass().getSimpleName())
        .filteredOn(name -> !name.isEmpty())
        .containsOnly(
            "ArrowVectors",
            "Closures",
            "ColumnSettings",
            "GeneratedStage",
            "FlatMapped",
            "HadoopStream",
            "IcebergDestination",
            "IcebergDictionary",
            "IcebergVectors",
            "LocalBuffer",
            "OrcScan",
            "ParquetScan",
            "V2Writes",
            "SparkDestination",
            "SparkJsonFile",
            "StageBatches");
  }

  @Test
  void noPackagesDependOnEachOther() {
    slices().matching("io.rowview.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
        .allMatch(each -> each.tryGetPackageInfo().isPresent());
  }
}
