package io.rowview.apps;

import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.reach.SinksApp;
import io.rowview.apps.reach.StreamsApp;
import io.rowview.apps.shuffle.ShuffleApp;
import io.rowview.apps.shuffle.ShuffleSettingsApp;
import io.rowview.apps.writes.AvroApp;
import io.rowview.apps.writes.BatchesApp;
import io.rowview.apps.writes.CodeCommentsApp;
import io.rowview.apps.writes.DamagedFilesApp;
import io.rowview.apps.writes.EightTasksApp;
import io.rowview.apps.writes.FirstErrorApp;
import io.rowview.apps.writes.GroupApp;
import io.rowview.apps.writes.KeyedApp;
import io.rowview.apps.writes.OrcApp;
import io.rowview.apps.writes.ParquetApp;
import io.rowview.apps.writes.ParseApp;
import io.rowview.apps.writes.RandomApp;
import io.rowview.apps.writes.ScanApp;
import io.rowview.apps.writes.SortApp;
import io.rowview.apps.writes.SpliceApp;
import io.rowview.apps.writes.StagesApp;
import io.rowview.apps.writes.SwitchesApp;
import io.rowview.apps.writes.TextApp;
import io.rowview.apps.writes.ViewsApp;
import io.rowview.apps.writes.WritersApp;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;

/** The same apps on each Spark release, all in one JVM. */
@Order(1) // The longest class starts first.
final class ReleasesIT {
  private static final Class<?>[] APPS = {
    ParquetApp.class,
    OrcApp.class,
    TextApp.class,
    AvroApp.class,
    BatchesApp.class,
    StagesApp.class,
    GroupApp.class,
    SortApp.class,
    CodeCommentsApp.class,
    ScanApp.class,
    ParseApp.class,
    ShuffleApp.class,
    ShuffleSettingsApp.class,
    DamagedFilesApp.class,
    ViewsApp.class,
    WritersApp.class,
    SwitchesApp.class,
    SinksApp.class,
    StreamsApp.class,
    KeyedApp.class,
    SpliceApp.class,
    FirstErrorApp.class,
    RandomApp.class,
    EightTasksApp.class
  };

  /** The apps that reach the most code that differs between Spark 3 and 4. */
  @Forks
  Stream<DynamicTest> coreOnSpark35WithScala212() throws Exception {
    return Jvm.named("core-writes", Release.SPARK_3_5_SCALA_2_12)
        .agent()
        .run(
            StagesApp.class,
            ParseApp.class,
            ShuffleApp.class,
            SinksApp.class,
            SpliceApp.class,
            FirstErrorApp.class,
            RandomApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> spark35WithScala212() throws Exception {
    return run(Release.SPARK_3_5_SCALA_2_12);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> spark35() throws Exception {
    return run(Release.SPARK_3_5);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> spark40() throws Exception {
    return run(Release.SPARK_4_0);
  }

  @Forks
  Stream<DynamicTest> spark41() throws Exception {
    return run(Release.SPARK_4_1);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> spark42() throws Exception {
    return run(Release.SPARK_4_2);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> spark43() throws Exception {
    return run(Release.SPARK_4_3);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> oldestSpark35() throws Exception {
    return run(new Release("3.5.0", "2.12"));
  }

  @Matrix
  @Forks
  Stream<DynamicTest> oldestSpark40() throws Exception {
    return run(new Release("4.0.0", "2.13"));
  }

  @Matrix
  @Forks
  Stream<DynamicTest> manyRandomTables() throws Exception {
    return Jvm.named("random", Release.SPARK_4_1)
        .agent()
        .optimisingCompiler()
        .property("apps.tables", 100)
        .run(RandomApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> manyDamagedFiles() throws Exception {
    return Jvm.named("damaged", Release.SPARK_4_1)
        .agent()
        .property("apps.damages", 400)
        .run(DamagedFilesApp.class);
  }

  /** Java 19 changed the digits of doubles, and the pieces that a codec gets. */
  @Matrix
  @Forks
  Stream<DynamicTest> textOnJava21() throws Exception {
    return Jvm.named("text-java-21", Release.SPARK_4_1)
        .onJava(21)
        .agent()
        .property("apps.tables", 60)
        .run(TextApp.class);
  }

  private static Stream<DynamicTest> run(Release release) throws Exception {
    Jvm jvm = Jvm.named("writes", release).agent();
    // Spark 4 has its Avro writer in spark-sql.
    return (release.spark().startsWith("3.") ? jvm.libraries(release.module("avro")) : jvm)
        .run(APPS);
  }
}
