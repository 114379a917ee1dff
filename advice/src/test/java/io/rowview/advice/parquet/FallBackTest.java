package io.rowview.advice.parquet;

import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.plan.vector.KnownVectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Chunks whose first page may or may not keep its dictionary. */
class FallBackTest {
  private static final int ROWS = 1500;
  private static final StructType SCHEMA =
      StructType.fromDDL(
          "i int, l bigint, f float, d double, s string, n decimal(9,2), t timestamp, day date");

  /** The dictionary stops paying somewhere between 60% and 95% of distinct values, by type. */
  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void writesStocksBytesOnBothSidesOfTheFallBack(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    ParquetFiles files =
        SameBytesTest.randomSettings(SCHEMA, data)
            .set("parquet.enable.dictionary", true)
            .set("parquet.page.size", data.oneOf(5000, 1 << 20, 1 << 20))
            .set("parquet.page.row.count.limit", 20_000)
            .set("parquet.block.size", 1 << 27);
    InTask.run(
        () -> {
          for (int distinct : new int[] {ROWS, ROWS - data.random().nextInt(ROWS / 2)}) {
            List<InternalRow> rows = rows(distinct, data);
            byte[] patched =
                data.random().nextBoolean()
                    ? files.patched(rows)
                    : files.write(
                        writer ->
                            Batches.feed(
                                SCHEMA,
                                rows,
                                data,
                                new KnownVectors(type -> false, feature -> true),
                                files.encoder(writer)));
            SameBytesTest.assertSame(files.stock(rows), patched, files);
          }
        });
  }

  /** Repeats come in one run or scattered. A few rows may hold NaNs and days that are rebased. */
  private static List<InternalRow> rows(int distinct, RandomData data) {
    int oddEvery = data.oneOf(ROWS + 1, ROWS + 1, 400);
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      int n = Math.min(i + 1, distinct);
      boolean odd = n % oddEvery == 0;
      rows.add(
          new GenericInternalRow(
              new Object[] {
                n,
                n * 1_000_003L,
                odd ? Float.intBitsToFloat(0x7FC00000 + n) : n / 3f,
                odd ? Double.longBitsToDouble((0x7FF8L << 48) + n) : n / 3d,
                UTF8String.fromString("x".repeat(n % 20) + n),
                Decimal.apply((long) n, 9, 2),
                n * 77L,
                odd ? -200_000 - n : n
              }));
    }
    if (data.random().nextBoolean()) {
      Collections.shuffle(rows, data.random());
    }
    return rows;
  }
}
