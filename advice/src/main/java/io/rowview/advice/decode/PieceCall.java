package io.rowview.advice.decode;

import io.rowview.engine.decode.Buffer;
import io.rowview.engine.decode.Buffers;
import io.rowview.engine.decode.IdSource;
import io.rowview.engine.decode.PagePiece;
import io.rowview.engine.decode.Progress;
import io.rowview.engine.decode.Runs;
import io.rowview.engine.decode.ScanVector;
import io.rowview.engine.decode.ValueSource;
import io.rowview.engine.decode.VectorCopy;
import io.rowview.plan.vector.HeapVector;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedRleValuesReader;
import org.jspecify.annotations.Nullable;

/** One call in which Spark's reader would decode the part of a page that falls into its batch. */
final class PieceCall implements ReaderCall {
  /** Fewer entries do not repay the copying of the readers' places. */
  private static final int FEWEST_ENTRIES = 16;

  /** The three methods of Spark's that do this differ in their number of arguments. */
  private static final int TOP_LEVEL = 5;

  private static final int REPEATED = 9;

  private final Object levelReader;
  private final Object[] arguments;
  private final Object state;
  private final Progress start;
  private final List<RunReader> readers = new ArrayList<>(3);
  private final List<VectorCopy> copies = new ArrayList<>();
  private @Nullable PageStream plain;
  private Progress end;

  PieceCall(Object levelReader, Object[] arguments) {
    this.levelReader = levelReader;
    this.arguments = arguments;
    this.state = arguments[0];
    this.start = ReadState.progress(state);
    this.end = start;
  }

  @Override
  public boolean decode(Buffers buffers, boolean intoCopies) {
    boolean repeated = arguments.length == REPEATED;
    if (Math.min(start.leftInPage(), start.leftInBatch()) < FEWEST_ENTRIES
        || !ReadState.wantsEveryRow(state, start)) {
      return false;
    }
    ValueSource source = sourceOfValues(buffers.idRun);
    if (source == null) {
      return false;
    }
    int valuesAt = repeated ? 4 : 1;
    ScanVector values = vector(valuesAt, intoCopies);
    ScanVector nulls =
        arguments[valuesAt + 1] == arguments[valuesAt] ? values : vector(valuesAt + 1, intoCopies);
    boolean hasLevels = arguments.length != TOP_LEVEL;
    ScanVector levels = hasLevels ? vector(3, intoCopies) : null;
    Runs definitions = runsOf(repeated ? arguments[2] : levelReader, buffers.definitionRun);
    if (values == null || nulls == null || definitions == null || (hasLevels && levels == null)) {
      return false;
    }
    PagePiece piece =
        new PagePiece(
            start, ReadState.presentLevel(state), definitions, source, values, nulls, levels);
    Progress reached =
        repeated ? decodeRepeated(piece, buffers, intoCopies) : piece.decodeFlat(buffers);
    end = reached == null ? start : reached;
    return reached != null;
  }

  @Override
  public void commit() {
    ReadState.advance(state, end);
    readers.forEach(RunReader::commit);
    if (plain != null) {
      plain.commit();
    }
  }

  @Override
  public boolean matchesSpark() {
    return end.equals(ReadState.progress(state))
        && readers.stream().allMatch(RunReader::matchesSpark)
        && (plain == null || plain.matchesSpark())
        && copies.stream().allMatch(copy -> copy.matchesOriginal(end.valueOffset()));
  }

  private @Nullable Progress decodeRepeated(PagePiece piece, Buffers buffers, boolean intoCopies) {
    Runs repetitions = runsOf(levelReader, buffers.repetitionRun);
    ScanVector levels = vector(1, intoCopies);
    return repetitions == null || levels == null
        ? null
        : piece.decodeRepeated(repetitions, levels, buffers);
  }

  private @Nullable ValueSource sourceOfValues(Buffer buffer) {
    Object reader = arguments[arguments.length - 2];
    Object updater = arguments[arguments.length - 1];
    if (reader instanceof VectorizedRleValuesReader) {
      Runs ids = PlainReaders.readsInts(updater) ? runsOf(reader, buffer) : null;
      return ids == null ? null : new IdSource(ids);
    }
    plain = PlainReaders.streamOf(reader);
    return plain == null ? null : PlainReaders.sourceOf(updater, plain.bytes());
  }

  private @Nullable Runs runsOf(Object reader, Buffer buffer) {
    RunReader copy = RunReader.of(reader, start.leftInPage(), buffer);
    if (copy == null) {
      return null;
    }
    readers.add(copy);
    return copy.runs();
  }

  private @Nullable ScanVector vector(int argument, boolean copied) {
    HeapVector own = HeapVector.of(arguments[argument]);
    if (own == null || !copied) {
      return own;
    }
    VectorCopy copy = new VectorCopy(own);
    copies.add(copy);
    return copy;
  }
}
