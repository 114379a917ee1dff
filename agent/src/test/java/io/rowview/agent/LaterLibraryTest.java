package io.rowview.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.agent.example.ExampleAdvice;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import io.rowview.matrix.MatrixFile;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;
import org.apache.spark.util.ChildFirstURLClassLoader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library that a job brings along, in class loaders of its own, after Spark has started. */
class LaterLibraryTest {
  private static final Library EXAMPLE =
      new Library("example", "Example", ExampleAdvice.TABLE, "example/example", Patch.WRITERS)
          .from("0", "v1")
          .from("2", "v2");

  private static final String UNHOOKED = ExampleAdvice.TABLE + "Vector";

  @TempDir private Path folder;
  private LibraryWatcher watcher;

  @BeforeEach
  void startAgent() throws IOException {
    Catalog catalog =
        new Catalog(
            new HookedLibrary(Library.SPARK, List.of()),
            List.of(new HookedLibrary(EXAMPLE, List.of(new ExampleAdvice()))));
    MatrixFile matrix = new MatrixFile(folder.resolve("matrix.txt"));
    for (int version = 1; version <= 2; version++) {
      matrix.record(
          ClassFiles.of(loaderOf(version)),
          Map.of(EXAMPLE, "v" + version),
          catalog.targets(),
          Set.of(Patch.WRITERS),
          17);
    }
    watcher =
        new LibraryWatcher(
            () -> catalog,
            Settings.DEFAULT.withMatrix(Optional.of(matrix.path())),
            ByteBuddyAgent.install());
    watcher.start();
  }

  @AfterEach
  void stopAgent() {
    watcher.stop();
  }

  @Test
  void eachCopyGetsItsOwnGenerationAndAllShareOneEngine() throws Exception {
    ClassLoader older = loaderOf(1);
    ClassLoader newer = loaderOf(2);
    List<?> first = (List<?>) call(older);
    List<?> second = (List<?>) call(newer);
    assertThat(((Installation) first.get(0)).generation(EXAMPLE)).contains("v1");
    assertThat(((Installation) second.get(0)).generation(EXAMPLE)).contains("v2");
    assertThat(((Class<?>) first.get(1)).getClassLoader()).isSameAs(older);
    assertThat(((Class<?>) second.get(1)).getClassLoader()).isSameAs(newer);
    assertThat(first.get(2)).isSameAs(second.get(2));
  }

  @Test
  void anUnknownCopyRunsStockBesideAKnownOne() throws Exception {
    assertThat(call(loaderOf(3))).isEqualTo("stock 3");
    assertThat(((Installation) ((List<?>) call(loaderOf(1))).get(0)).isOn(Patch.WRITERS)).isTrue();
  }

  @Test
  void sparkCanAskWhetherAClassIsFromAKnownCopy() throws Exception {
    Installation spark = watcher.installationOf(getClass().getClassLoader()).orElseThrow();

    assertThat(spark.knowsCodeOf(Patch.WRITERS, loaderOf(1).loadClass(UNHOOKED))).isTrue();
    assertThat(spark.knowsCodeOf(Patch.WRITERS, loaderOf(3).loadClass(UNHOOKED))).isFalse();
    assertThat(spark.knowsCodeOf(Patch.WRITERS, getClass())).isFalse();
  }

  @Test
  void aCopyGoesWithItsLoader() throws Exception {
    WeakReference<Object> installation = new WeakReference<>(((List<?>) call(loaderOf(1))).get(0));
    for (int i = 0; i < 100 && installation.get() != null; i++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(installation.get()).isNull();
  }

  private static Object call(ClassLoader loader) throws ReflectiveOperationException {
    return ((Supplier<?>) loader.loadClass(ExampleAdvice.TABLE).getConstructor().newInstance())
        .get();
  }

  /** Spark's own loader for a job's jars. */
  private ClassLoader loaderOf(int version) throws IOException {
    Path classes = folder.resolve("example-" + version);
    new ByteBuddy()
        .subclass(Supplier.class)
        .name(ExampleAdvice.TABLE)
        .method(ElementMatchers.named("get"))
        .intercept(FixedValue.value("stock " + version))
        .make()
        .saveIn(classes.toFile());
    new ByteBuddy().subclass(Object.class).name(UNHOOKED).make().saveIn(classes.toFile());
    Path pom =
        Files.createDirectories(classes.resolve("META-INF/maven/example/example"))
            .resolve("pom.properties");
    Files.writeString(pom, "version=" + version);
    return new ChildFirstURLClassLoader(
        new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }
}
