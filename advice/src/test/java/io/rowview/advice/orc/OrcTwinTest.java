package io.rowview.advice.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.advice.TestSpark;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.OpenedFile;
import io.rowview.matrix.Patch;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcTwinTest {
  private static final StructType SCHEMA = StructType.fromDDL("price double");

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
    TaskAttemptContext context =
        new TaskAttemptContextImpl(new Configuration(), new TaskAttemptID());
    OutputWriter real = orc(context);
    FileSink misprinting =
        new FileSink() {
          @Override
          public void write(InternalRow unused) {
            real.write(new GenericInternalRow(new Object[] {written}));
          }

          @Override
          public void write(Column[] columns, int from, int to) {
            throw new UnsupportedOperationException();
          }

          @Override
          public void flush() {}

          @Override
          public void close() {
            real.close();
          }

          @Override
          public void abandon() {}
        };
    try (InTask task = new InTask(Map.of("spark.rowview.verify", "1"))) {
      FileSink verified =
          InTask.write()
              .decorators()
              .file(
                  Patch.ORC,
                  new OrcFormat(TestSpark.INSTALLATION),
                  new OpenedFile(real, SCHEMA, context, this::orc))
              .orElseThrow()
              .apply(misprinting);
      verified.write(new GenericInternalRow(new Object[] {expected}));
      return catchThrowable(verified::close);
    }
  }

  private OutputWriter orc(TaskAttemptContext context) {
    return new OrcOutputWriter(
        folder.resolve("file.orc").toUri().toString(), SCHEMA, context, 1024);
  }
}
