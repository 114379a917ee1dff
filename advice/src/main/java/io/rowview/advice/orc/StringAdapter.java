package io.rowview.advice.orc;

import io.rowview.engine.format.orc.tree.ColumnParts;
import io.rowview.engine.format.orc.tree.StringParts;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.OutputStream;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.DynamicIntArray;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.writer.StringBaseTreeWriter;
import org.apache.orc.impl.writer.TreeWriterBase;

/** The private parts of ORC's writer of a string column. */
@Serves(Patch.ORC)
final class StringAdapter implements StringParts {
  static final HostField DICTIONARY = HostField.of(StringBaseTreeWriter.class, "dictionary");
  static final HostField LENGTHS = HostField.of(StringBaseTreeWriter.class, "lengthOutput");
  static final HostField ID_OUTPUT = HostField.of(StringBaseTreeWriter.class, "rowOutput");
  private static final HostField USES_DICTIONARY =
      HostField.of(StringBaseTreeWriter.class, "useDictionaryEncoding");
  private static final HostField HAS_WEIGHED =
      HostField.of(StringBaseTreeWriter.class, "doneDictionaryCheck");
  private static final HostField TEXT =
      HostField.of(StringBaseTreeWriter.class, "directStreamOutput");
  private static final HostField IDS = HostField.of(StringBaseTreeWriter.class, "rows");
  private static final HostField SAVED_ENTRIES =
      HostField.of(StringBaseTreeWriter.class, "savedRowIndex");
  private static final HostField ENTRY_STARTS =
      HostField.of(StringBaseTreeWriter.class, "rowIndexValueCount");
  private static final HostField ROW_INDEX = HostField.of(TreeWriterBase.class, "rowIndex");
  private static final HostField CHUNKS = HostField.of(DynamicIntArray.class, "data");
  private static final HostField CHUNK_SIZE = HostField.of(DynamicIntArray.class, "chunkSize");
  private static final HostField TOTAL_LENGTH =
      HostField.of("org.apache.orc.impl.ColumnStatisticsImpl$StringStatisticsImpl", "sum");

  private final ColumnParts column;

  StringAdapter(ColumnParts column) {
    this.column = column;
  }

  @Override
  public Dictionary dictionary() {
    return (Dictionary) DICTIONARY.get(column.writer());
  }

  @Override
  public boolean usesDictionary() {
    return (boolean) USES_DICTIONARY.get(column.writer());
  }

  @Override
  public boolean hasWeighedDictionary() {
    return (boolean) HAS_WEIGHED.get(column.writer());
  }

  @Override
  public OutputStream text() {
    return (OutputStream) TEXT.get(column.writer());
  }

  @Override
  public IntegerWriter lengths() {
    return (IntegerWriter) LENGTHS.get(column.writer());
  }

  @Override
  public DynamicIntArray ids() {
    return (DynamicIntArray) IDS.get(column.writer());
  }

  @Override
  public int[][] idChunks() {
    return (int[][]) CHUNKS.get(ids());
  }

  @Override
  public int idsPerChunk() {
    return (int) CHUNK_SIZE.get(ids());
  }

  @Override
  public IntegerWriter idOutput() {
    return (IntegerWriter) ID_OUTPUT.get(column.writer());
  }

  @Override
  public List<?> savedEntries() {
    return (List<?>) SAVED_ENTRIES.get(column.writer());
  }

  @Override
  public List<?> entryStarts() {
    return (List<?>) ENTRY_STARTS.get(column.writer());
  }

  @Override
  public OrcProto.RowIndex.Builder rowIndex() {
    return (OrcProto.RowIndex.Builder) ROW_INDEX.get(column.writer());
  }

  @Override
  public void setTotalLength(long bytes) {
    TOTAL_LENGTH.set(column.statistics(), bytes);
  }
}
