package io.rowview.engine.shuffle;

import static io.rowview.engine.testing.Catalyst.iterator;
import static io.rowview.engine.testing.Catalyst.pull;
import static io.rowview.engine.testing.Catalyst.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.memory.Budget;
import io.rowview.engine.testing.BareEnv;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.RecordBinaryComparator;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;
import org.junit.jupiter.api.Test;

class HashOrderTest {
  private static final StructType KEYED = StructType.fromDDL("n bigint, s string");

  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void ordersAsSparkDoes(@ForAll long seed) throws Exception {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();

    assertOrdersAsSpark(schema, RandomData.unsafe(schema, data.rows(schema, 6000)));
  }

  @Test
  void ordersRowsOfOneHashByTheirBytes() throws Exception {
    UnsafeProjection toUnsafe = UnsafeProjection.create(KEYED);
    Random random = new Random(1);
    Map<Integer, InternalRow> byHash = new HashMap<>();
    List<InternalRow> rows = new ArrayList<>();
    while (rows.size() < 32) {
      UnsafeRow row = toUnsafe.apply(keyed(random.nextLong(), random.nextInt(20))).copy();
      InternalRow other = byHash.put(row.hashCode(), row);
      if (other != null) {
        rows.addAll(List.of(row, other, row, other));
      }
    }
    Collections.shuffle(rows, random);

    assertOrdersAsSpark(KEYED, rows);
  }

  @Test
  void mergesRowsThatAFullBucketHadNoRoomFor() throws Exception {
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < 9000; i++) {
      rows.add(i % 3 == 0 ? keyed(i, 5) : keyed(i % 2, 40));
    }

    assertOrdersAsSpark(KEYED, RandomData.unsafe(KEYED, rows));
  }

  @Test
  void keepsLargeRowsThatRepeat() throws Exception {
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      rows.add(keyed(i % 7, i % 2 == 0 ? 70_000 : 3));
    }

    assertOrdersAsSpark(KEYED, RandomData.unsafe(KEYED, rows));
  }

  private static InternalRow keyed(long number, int length) {
    return row(number, UTF8String.fromString("x".repeat(length)));
  }

  private static void assertOrdersAsSpark(StructType schema, List<InternalRow> rows)
      throws Exception {
    // In the smaller budgets chunks are short or absent.
    for (long budget : new long[] {24 << 20, 300 << 10, 2 << 10}) {
      assertOrdersAsSpark(schema, rows, budget);
    }
  }

  private static void assertOrdersAsSpark(StructType schema, List<InternalRow> rows, long budget)
      throws Exception {
    try (BareEnv env = new BareEnv();
        InTask task = new InTask()) {
      List<UnsafeRow> input = rows.stream().map(UnsafeRow.class::cast).toList();
      List<InternalRow> collected = new ArrayList<>();
      try (HashOrder order =
          new HashOrder(new PrefixSorter(beneath(schema), schema.length()), Budget.of(budget))) {
        BlockFiller blocks = new BlockFiller(schema, order, Batches.budget());
        input.forEach(blocks::write);
        blocks.flush();
        order.forEach(row -> collected.add(row.copy()));
      }
      assertThat(collected).isEqualTo(pull(sorter(schema).sort(iterator(input))));
    }
  }

  private static UnsafeExternalSorter beneath(StructType schema) {
    try {
      return (UnsafeExternalSorter) FieldUtils.readField(sorter(schema), "sorter", true);
    } catch (IOException | IllegalAccessException failure) {
      throw new AssertionError(failure);
    }
  }

  private static UnsafeExternalRowSorter sorter(StructType schema) throws IOException {
    PrefixComputer hash =
        new PrefixComputer() {
          @Override
          public Prefix computePrefix(InternalRow row) {
            Prefix prefix = new Prefix();
            prefix.value = row.hashCode();
            return prefix;
          }
        };
    return UnsafeExternalRowSorter.createWithRecordComparator(
        schema, RecordBinaryComparator::new, PrefixComparators.LONG, hash, 64 << 10, false);
  }
}
