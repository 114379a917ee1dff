package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.task.Task;
import io.rowview.engine.view.RowView;
import io.rowview.matrix.Patch;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of some records in columns, as many as fit the cache and the task's budget. */
public final class ParsedColumns {
  /** What has become of a record. */
  public enum Outcome {
    ADDED,
    DROPPED,
    ODD
  }

  private static final int MOST_ROWS = 4096;
  private static final int USUAL_WEIGHT = 512 << 10;
  private static final int WEIGHT_PER_LEAF = 4 << 10;
  private static final int BYTES_PER_POSITION = 12;
  private static final int PARTS_OF_A_BATCH = 32;

  /** The columns, and one record, may each take such a part of the budget. Arrays double it. */
  private static final int BUDGET_PARTS = 12;

  /** After so many odd records in a row, only every so many-th is tried, until one is clean. */
  private static final int PATIENCE = 32;

  private final RecordParser parser;
  private final RecordLayout layout;
  private final @Nullable PushedFilters filters;
  private final RecordObserver observer;
  private final Task task;
  private final LongConsumer fallbacks;
  private final Budget budget;
  private final long mostWeight;
  private final int longestRecord;
  private final RowView view = new RowView();
  private final GetterReader stockRows = GetterReader.forRows();
  private Column[] columns;
  private Column[] parsed;
  private int rows;
  private long weight;
  private long oddInARow;
  private boolean used;

  public ParsedColumns(
      Task task, RecordLayout layout, RecordParser parser, RecordObserver observer) {
    this.task = task;
    this.layout = layout;
    this.parser = parser;
    this.observer = observer;
    filters =
        layout
            .filters()
            .map(pushed -> new PushedFilters(pushed, (StructType) layout.parsed().type()))
            .orElse(null);
    fallbacks = task.counters().fallbacksOf(Patch.PARSE);
    budget = task.budget().part();
    long share = budget.limit() / BUDGET_PARTS;
    mostWeight =
        Math.min(share, Math.max(USUAL_WEIGHT, (long) WEIGHT_PER_LEAF * layout.row().leafCount()));
    longestRecord = longestRecordIn(budget);
    dropBuffers();
  }

  public static int longestRecordIn(Budget budget) {
    return (int) Math.min(RecordParser.LONGEST_RECORD, budget.limit() / BUDGET_PARTS);
  }

  /** An odd record is counted, and leaves no trace in the columns. */
  public Outcome add(TextRecord record) {
    if (!used) {
      used = true;
      task.used(Patch.PARSE);
    }
    boolean tries = oddInARow < PATIENCE || oddInARow % PATIENCE == 0;
    Outcome outcome = tries && isSmall(record) ? parse(record) : Outcome.ODD;
    if (outcome != Outcome.ADDED) {
      Appends.truncate(parsed, rows);
    }
    if (outcome == Outcome.ODD) {
      oddInARow++;
      fallbacks.accept(1);
    } else {
      oddInARow = 0;
      observer.parsed(record, outcome == Outcome.ADDED ? lastRow() : null);
    }
    return outcome;
  }

  /** It holds until the columns are cleared. */
  public InternalRow lastRow() {
    return view.at(columns, rows - 1);
  }

  /** For rows that are taken one at a time. A task may have hundreds of such parsers. */
  public void dropTakenRows() {
    if (rows >= MOST_ROWS / PARTS_OF_A_BATCH || weight >= mostWeight / PARTS_OF_A_BATCH) {
      clear();
    }
  }

  boolean isSmall(TextRecord record) {
    return record.mayBeParsed(longestRecord);
  }

  /** Takes a row of Spark's parser. After a refusal the columns are full. */
  boolean tryAdd(InternalRow row) {
    stockRows.resetWeight();
    weight += mostWeight;
    try {
      for (int i = 0; i < columns.length; i++) {
        if (!stockRows.tryAppend(columns[i], row, i, mostWeight)) {
          return false;
        }
      }
    } catch (RuntimeException unfit) {
      // A partial result can have other types than the schema's. Spark's projection fails on it.
      return false;
    }
    weight += stockRows.weight() - mostWeight;
    rows++;
    return true;
  }

  boolean isFull() {
    return rows == MOST_ROWS || weight >= mostWeight;
  }

  int rows() {
    return rows;
  }

  Column[] columns() {
    return columns;
  }

  void clear() {
    rows = 0;
    weight = 0;
    long retained = 0;
    for (Column column : columns) {
      retained += column.retainedBytes();
      column.clear();
    }
    if (!budget.mayKeep(retained)) {
      dropBuffers();
    }
  }

  /** Gives back the budget. */
  void close() {
    budget.close();
  }

  private Outcome parse(TextRecord record) {
    int positions;
    try {
      positions = parser.parse(record.bytes, record.from, record.to, parsed);
    } catch (RuntimeException bug) {
      // With ignoreCorruptFiles, Spark would take this for damage, and drop the rest of the file.
      throw new AssertionError("rowview has failed to parse a record", bug);
    }
    if (positions == RecordParser.ODD) {
      return Outcome.ODD;
    } else if (filters != null && filters.drops(parsed, rows, parser)) {
      return Outcome.DROPPED;
    } else if (layout.corruptColumn() >= 0) {
      Appends.addNull(columns[layout.corruptColumn()]);
    }
    weight += record.to - record.from + (long) BYTES_PER_POSITION * positions;
    rows++;
    return Outcome.ADDED;
  }

  private void dropBuffers() {
    Column[] made = new Column(layout.row()).children;
    columns = made;
    parsed = Arrays.stream(layout.parsedOrdinals()).mapToObj(i -> made[i]).toArray(Column[]::new);
  }
}
