package io.rowview.advice.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.advice.TestSpark;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.verify.Twin;
import io.rowview.engine.verify.Twins;
import io.rowview.matrix.Patch;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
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
    try (InTask task = new InTask(Map.of("spark.rowview.verify", "1"));
        Twin twin =
            new Twins(InTask.task(), new OrcFormat(TestSpark.INSTALLATION), SCHEMA, context)
                .of(real, Patch.ORC, this::orc)
                .orElseThrow()) {
      real.write(new GenericInternalRow(new Object[] {written}));
      twin.write(new GenericInternalRow(new Object[] {expected}));
      real.close();
      return catchThrowable(twin::compare);
    }
  }

  private OutputWriter orc(TaskAttemptContext context) {
    return new OrcOutputWriter(
        folder.resolve("file.orc").toUri().toString(), SCHEMA, context, 1024);
  }
}
