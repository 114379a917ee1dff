package io.rowview.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.host.FileStream;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StockTwinTest {
  @TempDir Path folder;

  @Test
  void acceptsEqualOrcFilesThatHoldNan() {
    assertThat(mismatchOf(Double.NaN, Double.NaN)).isNull();
  }

  @Test
  void namesTheColumnThatDiffers() {
    assertThat(mismatchOf(1, 2))
        .hasMessageContaining("column price has other bytes")
        .hasMessageNotContaining("NaN");
  }

  @Test
  void saysThatStockVariesWhereASumIsNan() {
    assertThat(mismatchOf(Double.NaN, Double.longBitsToDouble(0xFFF8L << 48)))
        .hasMessageContaining("column price sums to NaN");
  }

  private Throwable mismatchOf(double written, double expected) {
    OutputWriter real = orc("real");
    OutputWriter stock = orc("twin");
    try (Twin twin =
        new StockTwin(
            FileStream.of(real),
            stock,
            FileStream.of(stock),
            StructType.fromDDL("price double"),
            () -> {})) {
      real.write(new GenericInternalRow(new Object[] {written}));
      twin.write(new GenericInternalRow(new Object[] {expected}));
      real.close();
      return catchThrowable(twin::compare);
    }
  }

  private OutputWriter orc(String name) {
    return new OrcOutputWriter(
        folder.resolve(name).toUri().toString(),
        StructType.fromDDL("price double"),
        new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID()),
        1024);
  }
}
