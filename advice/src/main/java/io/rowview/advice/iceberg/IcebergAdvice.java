package io.rowview.advice.iceberg;

import io.rowview.advice.iceberg.hook.IcebergGate;
import io.rowview.advice.iceberg.hook.IcebergHooks;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.catalog.Relocation;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The hooks on Iceberg's writers and readers for Spark. */
public final class IcebergAdvice implements AdvicePackage {
  private static final String SOURCE = "org.apache.iceberg.spark.source.";
  private static final String MERGE_ON_READ = SOURCE + "SparkPositionDeltaWrite$";
  private static final String DELETES_REWRITE = SOURCE + "SparkPositionDeletesRewrite$";

  private static final String ITERATOR = "iterator()Lorg/apache/iceberg/io/CloseableIterator;";

  /** That of every write but a merge-on-read operation and a rewrite of delete files. */
  static final String FACTORY = SOURCE + "SparkWrite$WriterFactory";

  @Override
  public Library library() {
    return Library.ICEBERG;
  }

  @Override
  public List<String> linkedPackages() {
    return List.of("io.rowview.engine.format.parquet", "io.rowview.advice.parquet");
  }

  @Override
  public Optional<Relocation> relocation() {
    return Optional.of(
        new Relocation(Library.PARQUET, "org.apache.parquet.", "org.apache.iceberg.shaded."));
  }

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(IcebergGate.class, IcebergEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(FACTORY, "createWriter", IcebergHooks.ObserveFactory.class),
        new Hook(
            MERGE_ON_READ + "PositionDeltaWriteFactory",
            "createWriter",
            IcebergHooks.ObserveFactory.class),
        new Hook(
            DELETES_REWRITE + "PositionDeletesWriterFactory",
            "createWriter",
            IcebergHooks.ObserveFactory.class),
        new Hook(SOURCE + "SparkWrite$TaskCommit", "<init>", IcebergHooks.ObserveCommit.class),
        new Hook(MERGE_ON_READ + "DeltaTaskCommit", "<init>", IcebergHooks.ObserveCommit.class),
        new Hook(DELETES_REWRITE + "DeleteTaskCommit", "<init>", IcebergHooks.ObserveCommit.class),
        new Hook(FACTORY, "createWriter", IcebergHooks.DataWriterMade.class, Patch.ICEBERG),
        new Hook(
            "org.apache.iceberg.io.RollingDataWriter",
            "newWriter",
            IcebergHooks.DataFileOpened.class,
            Patch.ICEBERG),
        new Hook(
            "org.apache.iceberg.parquet.ParquetReader",
            ITERATOR,
            IcebergHooks.ReadingBegun.class,
            Patch.ICEBERG),
        new Hook(
            "org.apache.iceberg.parquet.VectorizedParquetReader",
            ITERATOR,
            IcebergHooks.ReadingBegun.class,
            Patch.ICEBERG));
  }

  @Override
  public Map<String, String> certifySession() {
    return IcebergCases.SESSION;
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return IcebergCases.all();
  }
}
