package io.rowview.engine.sort;

import static io.rowview.engine.sort.SparkSorts.SPILL_ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Reverse;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** The sorter against Spark's own, inside a real task. */
class SorterTest {
  private static final String[] KEY_TYPES =
      "boolean;byte;int;long;date;float;double;string;string;binary;decimal(5, 1);decimal(18, 0);decimal(24, 9);decimal(38, 1)"
          .split(";", -1);

  @AfterContainer
  static void stopSpark() {
    SparkSorts.stop();
  }

  @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheOrderOfSparksSortWhetherItSpillsOrNot(@ForAll long seed) {
    SparkSorts.inTask(seed, SorterTest::compareRandomRows);
  }

  @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
  void sortsLargeRowsAndLongKeysAmongOthers(@ForAll long seed) {
    SparkSorts.inTask(seed, SorterTest::compareLargeRows);
  }

  private static void compareRandomRows(long seed) throws IOException {
    RandomData data = new RandomData(seed);
    int keyCount = data.oneOf(1, 1, 2, 3);
    StructType schema = new StructType();
    for (int i = 0; i < keyCount; i++) {
      schema = schema.add("k" + i, data.oneOf(KEY_TYPES));
    }
    schema = schema.add("payload", data.schema());
    compare(schema, keyCount, data.rows(schema, data.oneOf(0, 1, 300, 6000)), data);
  }

  private static void compareLargeRows(long seed) throws IOException {
    RandomData data = new RandomData(seed);
    // Large rows at the start have Spark's sorter take all rows.
    int firstLarge = data.oneOf(0, 2000, 2000);
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < firstLarge + 1500; i++) {
      Integer key = i % 7 == 0 ? null : Integer.valueOf(data.random().nextInt(3));
      boolean large = i >= firstLarge && i % 100 == 0;
      int pairs = large ? data.oneOf(4090, 4096, 100_000, 1_200_000) : i % 19;
      String text = "ab".repeat(pairs) + data.random().nextInt(50);
      rows.add(new GenericInternalRow(new Object[] {key, UTF8String.fromString(text)}));
    }
    compare(StructType.fromDDL("k int, text string"), data.oneOf(1, 2), rows, data);
  }

  private static void compare(
      StructType schema, int keyCount, List<InternalRow> generic, RandomData data)
      throws IOException {
    List<InternalRow> rows = RandomData.unsafe(schema, generic);
    SortExec sort = SparkSorts.sort(schema, fields -> randomOrder(fields, keyCount, data));
    List<InternalRow> expected = SparkSorts.sorted(sort, rows);
    assertThat(SortKeys.refusalOfOrder(SparkSorts.describe(sort), List.of())).isEmpty();

    boolean spills = data.random().nextBoolean();
    SparkEnv.get().conf().set(SPILL_ROWS, spills ? "100" : "1000000000");
    List<InternalRow> sorted;
    try {
      sorted = SparkSorts.sortedByRowview(sort, rows, data);
    } finally {
      SparkEnv.get().conf().remove(SPILL_ROWS);
    }
    assertThat(sorted.equals(expected))
        .as("%s of %s", sort.sortOrder(), schema.simpleString())
        .isTrue();
    assertThat(TaskContext.get().taskMetrics().diskBytesSpilled() > 0)
        .isEqualTo(spills && rows.size() > 100);
    assertThat(SparkEnv.get().blockManager().diskBlockManager().getAllFiles().isEmpty()).isTrue();
  }

  private static List<SortOrder> randomOrder(List<Attribute> fields, int keys, RandomData data) {
    List<SortOrder> order = new ArrayList<>();
    for (int i = 0; i < keys; i++) {
      Expression key = fields.get(i);
      if (i == 0 && data.random().nextInt(3) == 0) {
        boolean isText = key.dataType().equals(DataTypes.StringType);
        key = isText ? new Reverse(key) : new IsNull(key);
      }
      order.add(SparkSorts.inRandomDirection(key, data));
    }
    return order;
  }
}
