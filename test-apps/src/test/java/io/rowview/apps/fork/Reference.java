package io.rowview.apps.fork;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.rowview.apps.install.ReferenceApp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Files from a JVM that never had the agent, for other JVMs to read and to compare with. */
public final class Reference {
  static final String PROPERTY = "apps.reference";
  private static final Release RELEASE = Release.SPARK_4_1;

  private static Path written;

  private Reference() {}

  /** A JVM of the reference's release, which is told where the reference is. */
  public static Jvm jvm(String name) {
    return Jvm.named(name, RELEASE).afterTheReference();
  }

  static synchronized Path write() throws IOException, InterruptedException {
    if (written == null) {
      Jvm stock = Jvm.named("reference", RELEASE).property(AppFilter.PROPERTY, "");
      try (Stream<DynamicTest> samples = stock.start(List.of(ReferenceApp.class))) {
        samples.forEach(sample -> assertDoesNotThrow(sample.getExecutable(), "stock Spark"));
      }
      written = stock.work();
    }
    return written;
  }

  /** In such a JVM, the reference's working folder. */
  public static Optional<Path> folder() {
    return Optional.ofNullable(System.getProperty(PROPERTY)).map(Path::of);
  }
}
