package io.rowview.advice;

import io.rowview.advice.decode.DecodeAdvice;
import io.rowview.advice.delta.DeltaAdvice;
import io.rowview.advice.iceberg.IcebergAdvice;
import io.rowview.advice.orc.OrcAdvice;
import io.rowview.advice.parquet.ParquetAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.advice.spark.fills.FillsAdvice;
import io.rowview.advice.text.TextAdvice;
import io.rowview.catalog.Catalog;
import io.rowview.catalog.HookedLibrary;
import io.rowview.catalog.Relocation;
import io.rowview.matrix.Library;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lists every package of advice. The agent finds this class by its name. */
public final class AdviceCatalog implements Supplier<Catalog> {
  @Override
  public Catalog get() {
    HookedLibrary spark =
        new HookedLibrary(
            Library.SPARK,
            List.of(Library.PARQUET, Library.ORC),
            "io.rowview.gate.SparkGate",
            "io.rowview.advice.SparkEntry",
            List.of(
                new SparkAdvice(),
                new FillsAdvice(),
                new DecodeAdvice(),
                new ParquetAdvice(),
                new OrcAdvice(),
                new TextAdvice()));
    HookedLibrary delta =
        new HookedLibrary(
            Library.DELTA,
            List.of(),
            "io.rowview.gate.DeltaGate",
            "io.rowview.advice.delta.DeltaEntry",
            List.of(new DeltaAdvice()));
    HookedLibrary iceberg =
        new HookedLibrary(
            Library.ICEBERG,
            List.of(),
            "io.rowview.gate.IcebergGate",
            "io.rowview.advice.iceberg.IcebergEntry",
            List.of(new IcebergAdvice()),
            Optional.of(
                new Relocation(
                    Library.PARQUET,
                    "org.apache.parquet.",
                    "org.apache.iceberg.shaded.",
                    List.of("io.rowview.engine.format.parquet.", "io.rowview.advice.parquet."))));
    return new Catalog(spark, List.of(delta, iceberg));
  }
}
