package io.rowview.certify;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.agent.WritePathLoader;
import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Finished;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.matrix.Patch;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * What a patch keeps a library from doing, it may be doing in that library's place. Such code must
 * be in the patch's fingerprint, or a change to it would pass unseen.
 */
@Matrix
class ImitatedCodeIT {
  private static Audit audit;

  @BeforeAll
  static void recordCalls() throws Exception {
    List<Displaced> displaced = new ArrayList<>(record(Release.SPARK_4_1, "1.12.0"));
    displaced.addAll(record(Release.SPARK_3_5_SCALA_2_12, "1.10.2"));
    assertThat(displaced)
        .as("each patch is seen at work")
        .map(Displaced::patches)
        .containsAll(
            EnumSet.complementOf(EnumSet.copyOf(Patch.ofKind(Patch.Kind.STANDALONE))).stream()
                .map(EnumSet::of)
                .toList());
    audit = new Audit(displaced, WritePathLoader.catalog().targets(), Excuse.readAll());
  }

  @Test
  void everyDisplacedMethodIsATargetOrIsExcused() {
    assertThat(audit.missingTargets())
        .withFailMessage(
            "Add these to a targets.txt, or with a reason to excuses.txt. The writes that displace"
                + " them are in target/apps/recording-*/%s.%n%s",
            Recording.RESULT, audit.missingTargets())
        .isEmpty();
  }

  @Test
  void everyExcuseIsNeeded() {
    assertThat(audit.staleExcuses()).isEmpty();
  }

  private static List<Displaced> record(Release release, String iceberg) throws Exception {
    Path work = Build.target().resolve("apps").resolve("recording-" + release);
    FileUtils.deleteDirectory(work.toFile());
    Files.createDirectories(work);
    List<String> classPath =
        new ArrayList<>(
            List.of(
                Build.agentJar().toString(),
                locationOf(Recording.class),
                locationOf(ClassReader.class)));
    classPath.addAll(
        Artifacts.classPath(
            List.of(
                release.module("sql"),
                release.module("avro"),
                release.delta(),
                release.iceberg(iceberg))));
    List<String> arguments =
        List.of(
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            "-javaagent:" + Jars.of(Recording.class),
            "-cp",
            String.join(File.pathSeparator, classPath),
            Recording.class.getName());
    ProcessBuilder jvm = JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments);
    Finished.run(jvm.directory(work.toFile()), work.resolve("jvm.log"), Duration.ofMinutes(20))
        .assertSucceeded();
    return Files.readAllLines(work.resolve(Recording.RESULT)).stream()
        .map(Displaced::parse)
        .toList();
  }

  private static String locationOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
