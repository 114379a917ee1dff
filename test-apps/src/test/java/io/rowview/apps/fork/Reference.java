package io.rowview.apps.fork;

import io.rowview.apps.install.ReferenceApp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.platform.engine.TestExecutionResult.Status;

/** Files from a JVM that never had the agent, for other JVMs to read and to compare with. */
public final class Reference {
  private static final String PROPERTY = "apps.reference";
  private static final Release RELEASE = Release.SPARK_4_1;

  private static Path written;

  private Reference() {}

  /** A JVM of the reference's release, which is told where the reference is. */
  public static synchronized Jvm jvm(String name) throws IOException, InterruptedException {
    if (written == null) {
      Jvm stock = Jvm.named("reference", RELEASE);
      stock.run(ReferenceApp.class).close();
      if (!Result.readAll(stock.work()).stream().allMatch(it -> it.status() == Status.SUCCESSFUL)) {
        throw new AssertionError("stock Spark failed: see " + stock.work());
      }
      written = stock.work();
    }
    return Jvm.named(name, RELEASE).property(PROPERTY, written);
  }

  /** In such a JVM, the reference's working folder. */
  public static Optional<Path> folder() {
    return Optional.ofNullable(System.getProperty(PROPERTY)).map(Path::of);
  }
}
