package io.rowview.apps;

import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Release;
import io.rowview.apps.reach.DeltaApp;
import io.rowview.apps.reach.HiveApp;
import io.rowview.apps.reach.OtherFormatsApp;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Table formats and file formats from outside spark-sql. */
final class ReachIT {
  private static final Release RELEASE = Release.SPARK_4_0;
  private static final String DELTA = "io.delta:delta-spark_2.13:4.0.0";
  private static final String ICEBERG = "org.apache.iceberg:iceberg-spark-runtime-4.0_2.13:1.10.0";

  @TestFactory
  Stream<DynamicTest> deltaHiveAvroAndIceberg() throws Exception {
    return Jvm.named("reach", RELEASE)
        .agent()
        .libraries(RELEASE.module("hive"), RELEASE.module("avro"), DELTA, ICEBERG)
        .run(DeltaApp.class, OtherFormatsApp.class, HiveApp.class);
  }
}
