package io.rowview.apps;

import io.rowview.apps.delta.UnknownDeltaApp;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.iceberg.UnknownIcebergApp;
import io.rowview.apps.jar.VendorBuild;
import io.rowview.apps.reach.ConnectApp;
import io.rowview.apps.reach.HiveApp;
import io.rowview.apps.reach.HudiApp;
import io.rowview.apps.reach.LostFeaturesApp;
import io.rowview.apps.reach.PythonApp;
import io.rowview.apps.reach.UnknownAvroApp;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.io.TempDir;

/** Table formats and file formats from outside spark-sql. */
@Full
final class ReachIT {
  private static final Release RELEASE = Release.SPARK_4_0;

  @Forks
  Stream<DynamicTest> hiveAvroAndUnknownTableFormats(@TempDir Path folder) throws Exception {
    Path changed =
        VendorBuild.harmlessChangeTo(
            Artifacts.jar(RELEASE.delta()),
            folder,
            "org.apache.spark.sql.delta.stats.DeltaTaskStatisticsTracker",
            "newRow");
    VendorBuild.harmlessChangeTo(
        Artifacts.jar(RELEASE.iceberg()),
        folder,
        "org.apache.iceberg.parquet.ParquetWriter",
        "checkSize");
    VendorBuild.harmlessChangeTo(
        Artifacts.jar(RELEASE.module("sql")),
        folder,
        "org.apache.spark.sql.avro.AvroSerializer",
        "serialize");
    return Jvm.named("reach", RELEASE)
        .agent()
        .libraries(
            RELEASE.module("hive"), RELEASE.module("avro"), RELEASE.delta(), RELEASE.iceberg())
        .patchedWith(changed)
        .run(UnknownDeltaApp.class, UnknownIcebergApp.class, UnknownAvroApp.class, HiveApp.class);
  }

  @Forks
  Stream<DynamicTest> aBuildThatDiffersOnlyInFeatures(@TempDir Path folder) throws Exception {
    Release release = Release.SPARK_4_1;
    Path changed =
        VendorBuild.harmlessChanges(
            folder,
            "org.apache.spark.sql.",
            List.of(
                "vectorized.ColumnarRow getInt",
                "execution.vectorized.OnHeapColumnVector getBytes",
                "vectorized.ArrowColumnVector getLong",
                "execution.datasources.orc.OrcColumnarBatchReader initBatch",
                "execution.datasources.v2.DataSourceRDD compute",
                "catalyst.xml.StaxXmlGenerator write",
                "catalyst.expressions.Empty2Null doGenCode",
                "execution.datasources.v2.WritingSparkTask run",
                "catalyst.ProjectingInternalRow getInt"));
    VendorBuild.harmlessChangeBehindTheStart(
        folder, "org.apache.spark.sql.types.Decimal", "changePrecision");
    return Jvm.named("features", release)
        .agent()
        .libraries(release.iceberg())
        .patchedWith(changed)
        .run(LostFeaturesApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> connect() throws Exception {
    // The Connect server of 4.1.4 cannot be resolved.
    Release release = new Release("4.1.2", "2.13");
    return Jvm.named("connect", release)
        .agent()
        .libraries(release.module("connect"))
        .run(ConnectApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> hudi() throws Exception {
    return Jvm.named("hudi", Release.SPARK_3_5_SCALA_2_12)
        .agent()
        .libraries(
            Release.SPARK_3_5_SCALA_2_12.module("hive"),
            "org.apache.hudi:hudi-spark3.5-bundle_2.12:1.0.2")
        .run(HudiApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> python() throws Exception {
    return Jvm.named("python", Release.SPARK_4_1).agent().run(PythonApp.class);
  }
}
