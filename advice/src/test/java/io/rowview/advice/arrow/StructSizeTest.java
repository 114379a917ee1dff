package io.rowview.advice.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.RandomData;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.arrow.ArrowFieldWriter;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.execution.arrow.ArrowWriter$;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The oracle is Spark's own measure, of a second writer with the same rows. */
class StructSizeTest {
  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void measuresAsSparkDoesAndLeavesTheSameBatch(@ForAll long seed) {
    RandomData data = new RandomData(seed, DataTypes.NullType);
    StructType schema = new StructType().add("row", data.schema());
    try (VectorSchemaRoot ourBatch = ArrowWriter.create(schema, "UTC", false, false).root();
        VectorSchemaRoot stockBatch = ArrowWriter.create(schema, "UTC", false, false).root()) {
      ArrowFieldWriter ours = ArrowWriter$.MODULE$.createFieldWriter(ourBatch.getVector(0));
      ArrowFieldWriter stock = ArrowWriter$.MODULE$.createFieldWriter(stockBatch.getVector(0));
      for (int batch = 0; batch < 2; batch++) {
        ours.reset();
        stock.reset();
        for (InternalRow row : data.rows(schema, data.oneOf(1, 70, 5000))) {
          ours.write(row, 0);
          stock.write(row, 0);
          assertThat(StructSize.measure(ours)).isEqualTo(stock.getSizeInBytes()).isPositive();
        }
        ours.finish();
        stock.finish();
        assertThat(bytesOf(ourBatch)).isEqualTo(bytesOf(stockBatch));
      }
    }
  }

  @Example
  void certifyHasSizesToCompare() {
    assertThat(SizeResults.results().values()).singleElement().asString().matches("(\\d++ )++");
  }

  private static List<ByteBuffer> bytesOf(VectorSchemaRoot batch) {
    return Stream.of(batch.getVector(0).getBuffers(false))
        .map(buffer -> buffer.nioBuffer())
        .toList();
  }
}
