package io.rowview.advice.decode;

import static io.rowview.advice.spark.CertifyInputs.ALL_FLAT;
import static io.rowview.advice.spark.CertifyInputs.ALL_NESTED;
import static io.rowview.matrix.Patch.SCAN;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import java.util.List;

/** The hooks on Spark's vectorized Parquet reader. */
public final class DecodeAdvice implements AdvicePackage {
  static final String PARQUET = "org.apache.spark.sql.execution.datasources.parquet.";

  private static final String LEVELS = PARQUET + "VectorizedRleValuesReader";
  private static final String NODE = PARQUET + "ParquetColumnVector";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(DecodeGate.class, DecodeEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            PARQUET + "VectorizedColumnReader", "<init>", DecodeHooks.ColumnOpened.class, SCAN),
        new Hook(LEVELS, "readBatchInternal", DecodeHooks.Piece.class, SCAN),
        new Hook(LEVELS, "readBatchInternalWithDefLevels", DecodeHooks.Piece.class, SCAN),
        new Hook(LEVELS, "readBatchRepeatedInternal", DecodeHooks.Piece.class, SCAN),
        new Hook(NODE, "assembleCollection", DecodeHooks.Assembly.class, SCAN),
        new Hook(NODE, "assembleStruct", DecodeHooks.Assembly.class, SCAN));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return List.of(
        new CertifyCase("scanned-flat-types", "parquet", ALL_FLAT)
            .setting("parquet.columnarReaderBatchSize", 777)
            .runWith(SCAN)
            .andVerified(),
        new CertifyCase("scanned-nested-types", "parquet", ALL_NESTED)
            .setting("parquet.columnarReaderBatchSize", 333)
            .runWith(SCAN)
            .andVerified());
  }
}
