package io.rowview.engine.sort;

import static io.rowview.engine.sort.SparkSorts.SPILL_ROWS;
import static io.rowview.engine.sort.SparkSorts.seqOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.source.Sort;
import io.rowview.engine.testing.Batches;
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
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** The grouper against Spark's own sorter, inside a real task. */
class GrouperTest {
  @AfterContainer
  static void stopSpark() {
    SparkSorts.stop();
  }

  @Property(tries = 80, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheOrderOfSparksSortWhetherItSpillsOrNot(@ForAll long seed) {
    SparkSorts.inTask(seed, GrouperTest::compare);
  }

  /** The few long rows lie together, so the first blocks are too large, and are dealt again. */
  @Property(tries = 6, seed = "2", shrinking = ShrinkingMode.OFF)
  void rotatesRunsOfManyMegabytesInLittleMoreThanTheirSize(@ForAll long seed) {
    SparkSorts.inTask(seed, GrouperTest::compareLongRows);
  }

  private static void compareLongRows(long seed) throws IOException {
    RandomData data = new RandomData(seed);
    StructType schema = StructType.fromDDL("k int, text string");
    int nullEvery = data.oneOf(2, 900);
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      Integer key = data.random().nextInt(nullEvery) == 0 ? null : Integer.valueOf(i % 2);
      String text = (i + " ").repeat(i == 77 ? 900_000 : i / 400 == 9 ? 20_000 : 100);
      rows.add(new GenericInternalRow(new Object[] {key, UTF8String.fromString(text)}));
    }
    long peak = compare(schema, 1, RandomData.unsafe(schema, rows), data);

    long bytes = rows.stream().mapToLong(row -> row.getUTF8String(1).numBytes()).sum();
    assertThat(peak).isLessThan(bytes + bytes / 4 + (16 << 20));
  }

  private static void compare(long seed) throws IOException {
    RandomData data = new RandomData(seed);
    int keyCount = data.oneOf(1, 1, 2);
    StructType schema = new StructType();
    for (int i = 0; i < keyCount; i++) {
      schema =
          schema.add(
              "k" + i,
              data.oneOf("int", "boolean", "date", "string", "decimal(5, 1)", "decimal(30, 1)"));
    }
    schema = schema.add("payload", data.schema());
    List<InternalRow> rows =
        RandomData.unsafe(schema, data.rows(schema, data.oneOf(0, 1, 300, 9000)));
    compare(schema, keyCount, rows, data);
  }

  /** Returns the grouper's peak memory. */
  private static long compare(
      StructType schema, int keyCount, List<InternalRow> rows, RandomData data) throws IOException {
    long peak;
    long leftToSpark;
    SortExec sort = sort(schema, keyCount);
    List<InternalRow> expected = SparkSorts.sorted(sort, rows);

    // A small budget has large rows come between the columns, and leaves no room for dictionaries
    // or for many keys. Spark's sorter takes the others, and may reorder their ties if it spills.
    Budget budget = Budget.of(data.oneOf(2000, 1 << 24));
    boolean takesAllKeys = budget.limit() > 2000 || SparkSorts.describe(sort).usesRadix();
    boolean spills = takesAllKeys && data.random().nextBoolean();
    SparkEnv.get().conf().set(SPILL_ROWS, spills ? "100" : "1000000000");
    List<InternalRow> grouped = new ArrayList<>();
    boolean columns = data.random().nextBoolean();
    Sort keys = SparkSorts.describe(sort);
    try (Grouper grouper =
        columns ? Grouper.ofColumns(schema, keys, budget) : Grouper.ofRows(schema, keys, budget)) {
      if (columns) {
        Batches.feed(schema, rows, data, VectorLayouts.NONE, Dictionaries.before(grouper, data));
      } else {
        rows.forEach(grouper::write);
      }
      RowSink collector = Batches.collecting(schema, grouped);
      GroupedOutput groups = grouper.finish();
      peak = grouper.peakBytes();
      leftToSpark = groups.rowsLeftToSpark();
      if (groups.asRuns().isPresent() && data.random().nextBoolean()) {
        groups.asRuns().get().forEach(run -> run.writeTo(collector));
      } else {
        groups.asRows().foreach(row -> grouped.add(row.copy()));
      }
    } finally {
      SparkEnv.get().conf().remove(SPILL_ROWS);
    }
    assertThat(grouped.equals(expected)).as(schema.simpleString()).isTrue();
    assertThat(TaskContext.get().taskMetrics().diskBytesSpilled() > 0)
        .isEqualTo(spills && rows.size() > 100);
    assertThat(SparkEnv.get().blockManager().diskBlockManager().getAllFiles().isEmpty()).isTrue();
    assertThat(takesAllKeys ? leftToSpark : 0).isZero();
    return peak;
  }

  private static SortExec sort(StructType schema, int keyCount) {
    return SparkSorts.sort(
        schema,
        fields ->
            fields.stream()
                .limit(keyCount)
                .map(
                    key ->
                        new SortOrder(
                            key, Ascending$.MODULE$, NullsFirst$.MODULE$, seqOf(List.of())))
                .toList());
  }
}
