package io.rowview.plan.scan;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.ParsedRows;
import io.rowview.engine.view.VectorView;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** A scan of CSV or JSON files. Once someone listens, it hands on batches of {@link ParsedRows}. */
@Serves(Patch.PARSE)
final class TextScan {
  private static final String SOURCES = "org.apache.spark.sql.execution.datasources.";

  /** It joins each row of a format's own function with the partition's values, and projects it. */
  private static final String FORMAT = SOURCES + "FileFormat";

  private static final HostField ITS_FUNCTION = HostField.of(FORMAT + "$$anon$1", "dataReader$1");
  private static final List<String> PARSING_FORMATS =
      List.of(SOURCES + "csv.CSVFileFormat$$", SOURCES + "json.JsonFileFormat$$");

  private final StructType fileSchema;

  /** Set only while our scan asks, since other code may read the same files as rows. */
  private boolean wantsBatches;

  private TextScan(StructType fileSchema) {
    this.fileSchema = fileSchema;
  }

  static boolean isScanOfText(RDD<?> rdd) {
    return filesBeneath(rdd).isPresent();
  }

  static Optional<Scanner> of(RDD<?> rdd) {
    return filesBeneath(rdd).map(files -> scannerOf(files, rowCounter(rdd).orElseThrow()));
  }

  private static Optional<ScannedFiles> filesBeneath(RDD<?> rdd) {
    return rowCounter(rdd)
        .flatMap(unused -> ScannedFiles.beneath(rdd, FORMAT))
        .filter(
            files ->
                PARSING_FORMATS.stream()
                    .anyMatch(
                        ITS_FUNCTION.get(files.readFunction()).getClass().getName()::startsWith))
        .filter(files -> Shape.obstacle(files.schemaWithMetadata()).isEmpty());
  }

  private static Optional<SQLMetric> rowCounter(RDD<?> rdd) {
    return Closures.capturedBy(rdd, FileSourceScanExec.class, SQLMetric.class);
  }

  private static Scanner scannerOf(ScannedFiles files, SQLMetric rows) {
    TextScan scan = new TextScan(files.schema());
    Function1<Object, Object> open = files.readFunction();
    files.readWith(
        (Function1<Object, Object>)
            file -> scan.elementsOf(open.apply(file), (PartitionedFile) file));
    return (partition, input) ->
        new BatchScan(
            listened -> scan.asking(input, listened), files.schemaWithMetadata(), rows::add);
  }

  private Iterator<Object> asking(Iterator<?> input, BooleanSupplier listened) {
    return new AbstractIterator<>() {
      @Override
      public boolean hasNext() {
        wantsBatches = listened.getAsBoolean();
        try {
          return input.hasNext();
        } finally {
          wantsBatches = false;
        }
      }

      @Override
      public Object next() {
        return input.next();
      }
    };
  }

  private Object elementsOf(Object opened, PartitionedFile file) {
    if (!(opened instanceof ParsedRows.Mapped<?> rows)) {
      return opened;
    }
    return new AbstractIterator<Object>() {
      private @Nullable ColumnarBatch batch;

      @Override
      public boolean hasNext() {
        if (batch == null && wantsBatches) {
          int count = rows.source().nextBatch();
          batch =
              count == 0 ? null : batchOf(rows.source().columns(), count, file.partitionValues());
        }
        return batch != null || rows.hasNext();
      }

      @Override
      public Object next() {
        Object ready = hasNext() ? batch : null;
        batch = null;
        return ready == null ? rows.next() : ready;
      }
    };
  }

  private ColumnarBatch batchOf(Column[] columns, int count, InternalRow partitionValues) {
    ColumnVector[] vectors = new ColumnVector[fileSchema.length()];
    for (int i = 0; i < vectors.length; i++) {
      if (i < columns.length) {
        vectors[i] = new VectorView(columns[i]);
      } else {
        ConstantColumnVector constant =
            new ConstantColumnVector(count, fileSchema.fields()[i].dataType());
        ColumnVectorUtils.populate(constant, partitionValues, i - columns.length);
        vectors[i] = constant;
      }
    }
    return new ColumnarBatch(vectors, count);
  }
}
