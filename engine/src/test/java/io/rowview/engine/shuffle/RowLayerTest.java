package io.rowview.engine.shuffle;

import static io.rowview.engine.testing.Catalyst.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.RandomData;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class RowLayerTest {
  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheBytesOfSparksProjection(@ForAll long seed) {
    RandomData data = new RandomData(seed, DataTypes.VariantType);
    StructType schema = data.schema();

    CollectedRows laid = laid(schema, data.rows(schema, 1500), data);

    assertThat(laid.rows)
        .filteredOn(row -> ((UnsafeRow) row).getSizeInBytes() > RowBlock.LARGEST_ROW)
        .as("the rows that Spark has laid out")
        .hasSize(laid.large);
  }

  @Test
  void givesAWideDecimalItsFewestBytes() {
    StructType schema = StructType.fromDDL("field decimal(38), elements array<decimal(38)>");
    List<InternalRow> rows = new ArrayList<>();
    for (int bits = 0; bits < 126; bits++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      BigInteger below = power.subtract(BigInteger.ONE);
      for (BigInteger unscaled : List.of(power, below, power.negate(), power.not())) {
        Decimal value = Decimal.apply(new BigDecimal(unscaled), 38, 0);
        rows.add(row(value, new GenericArrayData(new Object[] {value, null, value})));
      }
    }

    laid(schema, rows, new RandomData(1));
  }

  @Test
  void keepsALargeRowInItsPlace() {
    List<InternalRow> rows =
        IntStream.range(0, 40)
            .mapToObj(i -> row(i, UTF8String.fromString("x".repeat(i % 10 == 3 ? 70_000 : i))))
            .toList();

    assertThat(laid(StructType.fromDDL("n int, s string"), rows, new RandomData(1)).large)
        .isEqualTo(4);
  }

  @Test
  void marksNullsBeyondTheFirstWordOfFields() {
    StructType schema = new StructType();
    for (int i = 0; i < 130; i++) {
      schema = schema.add("c" + i, i % 2 == 0 ? "smallint" : "string");
    }
    RandomData data = new RandomData(2);

    laid(schema, data.rows(schema, 300), data);
  }

  private static CollectedRows laid(StructType schema, List<InternalRow> rows, RandomData data) {
    CollectedRows collected = new CollectedRows();
    BlockFiller blocks = new BlockFiller(schema, collected, Batches.budget());
    RowSink sink =
        RowSink.of(blocks, row -> blocks.write(RandomData.unsafe(schema, List.of(row)).get(0)));
    Batches.feed(schema, rows, data, VectorLayouts.NONE, sink);
    blocks.flush();
    assertThat(collected.rows).as(schema.simpleString()).isEqualTo(RandomData.unsafe(schema, rows));
    return collected;
  }
}
