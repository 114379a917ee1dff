package io.rowview.apps.foreign;

import io.rowview.apps.faults.Step;
import io.rowview.apps.faults.TaskWatch;
import io.rowview.apps.harness.Scala;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.arrow.vector.ValueVector;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.execution.arrow.ArrowWriter$;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A DataSource V2 that hands out Arrow vectors, and overwrites them on each {@code next()}. */
public final class ArrowSource implements TableProvider {
  /** Uneven, with an empty batch, and growing so that Arrow moves its buffers. */
  private static final int[] BATCH_SIZES = {1, 777, 0, 64, 4000, 9};

  private static final AtomicInteger RELEASES = new AtomicInteger();

  private static StructType schema;
  private static InternalRow[] rows;
  private static Function<ValueVector, ColumnVector> wrapper;

  /** The same rows, served through Arrow. For local mode, one table at a time. */
  public static Dataset<Row> copyOf(Dataset<Row> table) {
    return copyOf(table, ArrowColumnVector::new);
  }

  public static Dataset<Row> copyOf(Dataset<Row> table, Function<ValueVector, ColumnVector> wrap) {
    wrapper = wrap;
    schema = table.schema();
    // This job is no SQL execution, so the session's settings do not reach its tasks.
    SparkContext context = table.sparkSession().sparkContext();
    context.setLocalProperty("spark.rowview.enabled", "false");
    try {
      rows = table.queryExecution().executedPlan().executeCollect();
    } finally {
      context.setLocalProperty("spark.rowview.enabled", null);
    }
    return table.sparkSession().read().format(ArrowSource.class.getName()).load();
  }

  /** How many batches have been released since the last call. */
  public static int takeReleases() {
    return RELEASES.getAndSet(0);
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return schema;
  }

  @Override
  public Table getTable(StructType type, Transform[] partitioning, Map<String, String> options) {
    return new ArrowTable();
  }

  private static final class ArrowTable implements SupportsRead, Scan, Batch {
    @Override
    public String name() {
      return "arrow";
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 requires it.
    public StructType schema() {
      return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return () -> this;
    }

    @Override
    public StructType readSchema() {
      return schema;
    }

    @Override
    public Batch toBatch() {
      return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
      return new InputPartition[] {new WholeTable()};
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
      return new WholeTable();
    }
  }

  private static final class WholeTable implements InputPartition, PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("this source has batches only");
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      return new Reader();
    }
  }

  private static final class Reader implements PartitionReader<ColumnarBatch> {
    private final Iterator<InternalRow> remaining = Arrays.asList(rows).iterator();
    private final ArrowWriter writer =
        (ArrowWriter) Scala.call(ArrowWriter$.MODULE$, "create", schema, "UTC");
    private ColumnarBatch batch;
    private int batches;

    @Override
    public boolean next() throws IOException {
      TaskWatch.reach(Step.READ);
      writer.reset();
      if (!remaining.hasNext()) {
        return false;
      }
      int size = BATCH_SIZES[batches++ % BATCH_SIZES.length];
      for (int row = 0; row < size && remaining.hasNext(); row++) {
        writer.write(remaining.next());
      }
      writer.finish();

      ColumnVector[] columns =
          writer.root().getFieldVectors().stream().map(wrapper).toArray(ColumnVector[]::new);
      batch =
          new ColumnarBatch(columns, writer.root().getRowCount()) {
            @Override
            public void closeIfFreeable() {
              RELEASES.incrementAndGet();
              writer.reset();
            }
          };
      return true;
    }

    @Override
    public ColumnarBatch get() {
      return batch;
    }

    @Override
    public void close() {
      writer.root().close();
    }
  }
}
