package io.rowview.engine.sort;

import static io.rowview.engine.sort.SparkSorts.seqOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.memory.HeapClaim;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.testing.ShareOfTries;
import io.rowview.engine.view.RowView;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The peak of the spill files beside that of Spark's sorter, in a task that is short of memory. */
class SpillSizeTest {
  private static final StructType SCHEMA = StructType.fromDDL("k int, text string");
  private static final long MEMORY = 4 << 20;

  /** The two sides' last spills fall on different rows, so this is many times the memory. */
  private static final int INPUT_BYTES = 24 << 20;

  private static final long BUDGET = 2 << 20;

  /** One key in seven is null, and the text is random but for the start that all rows share. */
  private enum Case {
    SORT_BY_NUMBER("k", 200, 0, Texts.DISTINCT),
    SORT_BY_TEXT("text", 200, 0, Texts.DISTINCT),
    SORT_BY_COMPUTED_TEXT("trim(text)", 2000, 0, Texts.DISTINCT),
    SORT_BY_COMPUTED_TEXT_THAT_TIES("trim(text)", 2000, 100, Texts.DISTINCT),
    SORT_BY_LONG_TEXT_THAT_TIES("text", 100_000, 50_000, Texts.DISTINCT),
    SORT_LARGE_ROWS("k", 140_000, 0, Texts.DISTINCT),
    SORT_LARGE_ROWS_AFTER_SMALL_ONES("k", 140_000, 0, Texts.EMPTY_AT_FIRST),
    SORT_TEXT_THAT_COMPRESSES_ONLY_IN_ORDER("k", 1000, 0, Texts.ONE_FOR_EACH_KEY),
    SORT_DICTIONARY_BY_COMPUTED_TEXT("trim(text)", 5000, 100, Texts.DICTIONARY),
    GROUP_BY_NUMBER("k", 200, 0, Texts.DISTINCT),
    GROUP_DICTIONARY("k", 5000, 0, Texts.DICTIONARY),
    GROUP_BY_LONG_TEXT("text", 20_000, 10_000, Texts.DISTINCT);

    final String key;
    final int length;
    final int shared;
    final Texts texts;

    Case(String key, int length, int shared, Texts texts) {
      this.key = key;
      this.length = length;
      this.shared = shared;
      this.texts = texts;
    }
  }

  private enum Texts {
    DISTINCT,
    EMPTY_AT_FIRST,
    ONE_FOR_EACH_KEY,
    DICTIONARY
  }

  private static final Set<Case> LEFT_TO_SPARK =
      Set.of(Case.SORT_BY_LONG_TEXT_THAT_TIES, Case.SORT_LARGE_ROWS, Case.GROUP_BY_LONG_TEXT);

  @AfterAll
  static void stopSpark() {
    SparkSorts.stop();
  }

  @TestFactory
  Stream<DynamicTest> takesNoMoreDiskThanStock() {
    return Stream.of(true, false)
        .flatMap(
            encrypted ->
                Stream.of(Case.values())
                    .filter(write -> !encrypted || write.name().endsWith("BY_NUMBER"))
                    .map(
                        write ->
                            DynamicTest.dynamicTest(
                                write + (encrypted ? ", encrypted" : ""),
                                () -> {
                                  SparkSorts.start(encrypted);
                                  SparkSorts.inTask(0, unused -> compare(write));
                                })))
        .limit(ShareOfTries.of(Case.values().length + 2));
  }

  private static void compare(Case write) throws IOException {
    HeapClaim others = new HeapClaim(TaskContext.get().taskMemoryManager());
    others.growTo(SparkEnv.get().memoryManager().maxOnHeapStorageMemory() - MEMORY);
    try {
      SortExec sort =
          SparkSorts.sort(
              SCHEMA,
              fields ->
                  List.of(
                      new SortOrder(
                          RandomKeys.resolve(write.key, fields),
                          Ascending$.MODULE$,
                          NullsFirst$.MODULE$,
                          seqOf(List.of()))));
      Column[] input = input(write);
      Output stock = byStock(sort, input);
      Output ours = new Output(sort);
      long spilledByStock = TaskContext.get().taskMetrics().diskBytesSpilled();
      Budget budget = Budget.of(BUDGET);
      long leftToSpark =
          write.name().startsWith("SORT")
              ? sort(sort, input, budget, ours)
              : group(sort, input, budget, ours);
      assertThat(leftToSpark > 0).isEqualTo(LEFT_TO_SPARK.contains(write));
      assertThat(ours.rows).isEqualTo(stock.rows);
      assertThat(ours.sumOfHashes).isEqualTo(stock.sumOfHashes);
      assertThat(stock.peakDisk).isPositive();
      long lastSpill = spilledByStock * MEMORY / INPUT_BYTES;
      assertThat(ours.peakDisk).isLessThanOrEqualTo(stock.peakDisk + lastSpill);
      assertThat(TaskContext.get().taskMetrics().diskBytesSpilled() - spilledByStock)
          .as("all that is ever written")
          .isLessThanOrEqualTo(spilledByStock + lastSpill);
    } finally {
      others.close();
    }
  }

  private static Output byStock(SortExec sort, Column[] input) throws IOException {
    Output output = new Output(sort);
    UnsafeExternalRowSorter sorter = sort.createSorter();
    UnsafeProjection toUnsafe = UnsafeProjection.create(SCHEMA);
    RowView view = new RowView();
    for (int row = 0; row < input[0].size; row++) {
      sorter.insertRow(toUnsafe.apply(view.at(input, row)));
    }
    output.measure();
    for (var rows = sorter.sort(); rows.hasNext(); ) {
      output.add(rows.next());
    }
    return output;
  }

  private static long sort(SortExec sort, Column[] input, Budget budget, Output output) {
    try (Sorter sorter = new Sorter(SparkSorts.describe(sort), budget)) {
      if (input[1].dictionary == null) {
        RowSink asRows = RowView.rowByRow(sorter::write);
        asRows.write(input, 0, input[0].size);
      } else {
        sorter.write(input, 0, input[0].size);
      }
      sorter.finish();
      output.measure();
      while (sorter.hasRows()) {
        sorter.writeNext(RowView.rowByRow(output::add), 2048);
      }
      output.measure();
      return sorter.rowsLeftToSpark();
    }
  }

  private static long group(SortExec sort, Column[] input, Budget budget, Output output) {
    try (Grouper grouper = Grouper.ofColumns(SCHEMA, SparkSorts.describe(sort), budget)) {
      for (int from = 0; from < input[0].size; from += 1000) {
        grouper.write(input, from, Math.min(input[0].size, from + 1000));
      }
      GroupedOutput groups = grouper.finish();
      output.measure();
      for (var rows = groups.asRows(); rows.hasNext(); ) {
        output.add(rows.next());
      }
      output.measure();
      return groups.rowsLeftToSpark();
    }
  }

  private static Column[] input(Case write) {
    int empty = write.texts == Texts.EMPTY_AT_FIRST ? 5000 : 0;
    int count = empty + INPUT_BYTES / write.length;
    Random random = new Random(1);
    Column[] columns = new Column(Shape.of(SCHEMA).orElseThrow()).children;
    GetterReader reader = GetterReader.forRows();
    int[] keys = random.ints(count, 0, write.texts == Texts.DICTIONARY ? 20 : 300).toArray();
    for (int key : keys) {
      InternalRow row = new GenericInternalRow(new Object[] {key % 7 == 0 ? null : key});
      reader.tryAppend(columns[0], row, 0, Long.MAX_VALUE);
    }
    Column texts = new Column(columns[1].shape);
    for (int i = 0; i < (write.texts == Texts.DICTIONARY ? 20 : count); i++) {
      byte[] text = new byte[i < empty ? 0 : write.length];
      new Random(write.texts == Texts.ONE_FOR_EACH_KEY ? keys[i] : i).nextBytes(text);
      Arrays.fill(text, 0, write.shared, (byte) 'x');
      InternalRow row = new GenericInternalRow(new Object[] {UTF8String.fromBytes(text)});
      reader.tryAppend(texts, row, 0, Long.MAX_VALUE);
    }
    if (write.texts == Texts.DICTIONARY) {
      columns[1].dictionary = texts;
      columns[1].ids = random.ints(count, 0, 20).toArray();
    } else {
      columns[1] = texts;
    }
    return columns;
  }

  /** Ties have no one order after a spill, so it checks that keys ascend, and sums up the rows. */
  private static final class Output {
    private final UnsafeProjection toUnsafe = UnsafeProjection.create(SCHEMA);
    private final BaseOrdering ordering;
    private InternalRow last;
    long rows;
    long sumOfHashes;
    long peakDisk;

    Output(SortExec sort) {
      ordering = new StockSorter(SparkSorts.describe(sort)).ordering();
    }

    void add(InternalRow row) {
      UnsafeRow unsafe = toUnsafe.apply(row).copy();
      if (last != null && ordering.compare(last, unsafe) > 0) {
        throw new AssertionError("row " + rows + " is out of order");
      }
      last = unsafe;
      sumOfHashes += unsafe.hashCode();
      if (rows++ % 4096 == 0) {
        measure();
      }
    }

    /** A file of rowview's never shrinks before it is deleted. */
    void measure() {
      Object files = SparkEnv.get().blockManager().diskBlockManager().getAllFiles();
      long bytes = Seqs.toList(files, File.class).stream().mapToLong(File::length).sum();
      peakDisk = Math.max(peakDisk, bytes);
    }
  }
}
