package io.rowview;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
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
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import java.lang.invoke.MethodHandle;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
  private static final String WRITE = "io.rowview.engine.write..";
  private static final String VERIFY = "io.rowview.engine.verify";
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

  /** A splice composes methods of our own, which need no fingerprint. */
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
        .and()
        .doNotHaveSimpleName("Splice")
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

  @Test
  void thePlanHasNoHookAndKnowsNoLibraryButSpark() {
    classes()
        .that()
        .resideInAPackage(PLAN)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(JDK)
                .or(resideInAnyPackage(RUNTIME))
                .or(
                    resideInAnyPackage(
                        MATRIX, ENGINE, PLAN, "org.apache..", "org.codehaus..", "scala..")))
        .check(CLASSES);
  }

  @Test
  void aTaskKnowsOfNoSourceAndNoSink() {
    noClasses()
        .that()
        .resideInAPackage("io.rowview.engine.task")
        .should()
        .dependOnClassesThat(
            resideInAPackage(ENGINE)
                .and(resideOutsideOfPackages("..engine.task", "..engine.memory", "..engine.host")))
        .check(CLASSES);
  }

  @Test
  void noSourceSortOrFormatKnowsOfTheWrite() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ENGINE,
            PLAN,
            "io.rowview.advice.decode..",
            "io.rowview.advice.parse..",
            "io.rowview.advice.shuffle..",
            "io.rowview.advice.sort..",
            "io.rowview.advice.splice..")
        .and()
        .resideOutsideOfPackages(WRITE, VERIFY)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(WRITE)
        .check(CLASSES);
  }

  /** Two checks need a library's private parts, and so lie in its package of advice. */
  @Test
  void verifyIsKnownOnlyToItsDecoratorsAndToWhatPutsThemInPlace() {
    noClasses()
        .that()
        .resideOutsideOfPackage(VERIFY)
        .and()
        .haveNameNotMatching(".*\\.(RunningSpark|VerifiedDecoder|IcebergTwin)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(VERIFY)
        .check(CLASSES);
    assertThat(
            CLASSES.get("io.rowview.engine.task.TaskPolicy").getMethod("verified").getCallsOfSelf())
        .map(call -> call.getOriginOwner().getSimpleName())
        .containsOnly(
            "Verification",
            "SourceVerification",
            "ShuffleVerification",
            "TaskDecoder",
            "DataFiles",
            "TaskReporter");
  }

  /**
   * A format's packages in the engine and in the advice have one name. The table formats write
   * Parquet, and estimates know that.
   */
  @ParameterizedTest
  @MethodSource("encoders")
  void onlyAFormatsOwnPackagesKnowIt(Patch patch) {
    String name = patch.adviceClass().split("\\.", -1)[3];
    String[] own = {"io.rowview.engine.format." + name + "..", "io.rowview.advice." + name + ".."};
    noClasses()
        .that()
        .resideOutsideOfPackages(own)
        .and()
        .resideOutsideOfPackage("io.rowview.advice.iceberg..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(own)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(ENGINE)
        .and()
        .resideOutsideOfPackages(own)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(".." + patch.id() + "..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages(own)
        .and()
        .resideOutsideOfPackages(
            MATRIX,
            "io.rowview.advice.iceberg..",
            "io.rowview.advice.delta..",
            "io.rowview.estimate")
        .should()
        .accessField(Patch.class, patch.name())
        .check(CLASSES);
  }

  static Set<Patch> encoders() {
    return Patch.ofKind(Patch.Kind.ENCODER);
  }

  /** All other code is handed an adapter, and cannot tell which. */
  @Test
  void onlyWhatChoosesAnAdapterAsksForAVersion() {
    assertThat(
            CLASSES
                .get("io.rowview.runtime.Installation")
                .getMethod("generation", Library.class)
                .getCallsOfSelf())
        .map(call -> call.getOriginOwner().getSimpleName())
        .containsOnly(
            "PatchPlan", "SparkGenerations", "ParquetFormat", "DeltaFormat", "IcebergFormat");
  }

  /** One generation of Spark keeps its sorter in one. */
  @Test
  void noArgumentIsPassedInAThreadLocal() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Spark41")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ThreadLocal.class)
        .check(CLASSES);
  }

  @Test
  void noTwoClassesHaveOneName() {
    assertThat(CLASSES.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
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
            "DecodedBatches",
            "ProjectedBatches",
            "RecentProjections",
            "SplicedProjection",
            "SizeResults",
            "Closures",
            "ColumnSettings",
            "ExchangeRdds",
            "GeneratedStage",
            "SparkMapOutput",
            "CoalescedRows",
            "HadoopBuffer",
            "SharedOptions",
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
            "SparkJsonParser",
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
