package io.rowview.engine.spill;

import io.rowview.engine.column.LongDictionary;
import io.rowview.engine.column.RawArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Unsafe rows by their tiebreaks. In columns they would be copied several times in each pass, so
 * they stay where they are while their keys are sorted. A row that has spilled leaves three
 * numbers.
 */
public final class LargeRows {
  private final RecordStore store;
  private final int fieldCount;
  private LongDictionary numbers = new LongDictionary();

  /** The first rows, which are wholly on disk. */
  private long[] lastPieces = {};

  private long[] lengths = {};
  private int spilled;

  /** The rows after those. */
  private final List<RecordStream> recent = new ArrayList<>();

  private long bytes;

  public LargeRows(RecordStore store, int fieldCount) {
    this.store = store;
    this.fieldCount = fieldCount;
  }

  public boolean isEmpty() {
    return numbers.size() == 0;
  }

  public long bytes() {
    return bytes;
  }

  public void add(long tiebreak, UnsafeRow row) {
    shrinkSpilledRows();
    numbers.idOf(tiebreak);
    RecordStream stream = new RecordStream();
    store.appendRecord(stream, row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes());
    recent.add(stream);
    bytes += stream.length();
  }

  public void reissueTiebreaks(LongUnaryOperator newTiebreak) {
    LongDictionary old = numbers;
    numbers = new LongDictionary();
    for (int i = 0; i < old.size(); i++) {
      numbers.idOf(newTiebreak.applyAsLong(old.keys()[i]));
    }
  }

  /** Each row can be taken once. */
  public UnsafeRow take(long tiebreak) {
    int number = numbers.idOf(tiebreak);
    RecordStream stream =
        number < spilled
            ? RecordStream.spilled(lastPieces[number], lengths[number])
            : recent.get(number - spilled);
    try (RecordReader reader = new RecordReader(store, stream, true)) {
      reader.next();
      return reader.point(new UnsafeRow(fieldCount), 0);
    }
  }

  private void shrinkSpilledRows() {
    int count = 0;
    for (; count < recent.size() && recent.get(count).inMemory == 0; count++) {
      lastPieces = RawArrays.atLeast(lastPieces, spilled + 1);
      lengths = RawArrays.atLeast(lengths, spilled + 1);
      lastPieces[spilled] = recent.get(count).lastPiece;
      lengths[spilled++] = recent.get(count).length();
    }
    recent.subList(0, count).clear();
  }
}
