package io.rowview.apps;

import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.writes.AvroApp;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Avro where it comes with the job, as on Spark 3.5, and on many random tables. */
final class AvroIT {
  private static final Release RELEASE = Release.SPARK_3_5_SCALA_2_12;

  @Full
  @Forks
  Stream<DynamicTest> byJarsOnSpark35() throws Exception {
    return Jvm.named("avro-jars", RELEASE)
        .agent()
        .submitted("--jars", Artifacts.jar(RELEASE.module("avro")).toString())
        .run(AvroApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> manyRandomTablesOnSpark41() throws Exception {
    return Jvm.named("avro-random", Release.SPARK_4_1)
        .agent()
        .property("apps.tables", Integer.getInteger("apps.tables", 40))
        .run(AvroApp.class);
  }
}
