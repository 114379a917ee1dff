package io.rowview.advice.orc;

import io.rowview.engine.format.orc.tree.ColumnParts;
import io.rowview.engine.format.orc.tree.StringParts;
import io.rowview.engine.format.orc.tree.StripeIds;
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
final class StringAdapter {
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

  private StringAdapter() {}

  static StringParts stringPartsOf(ColumnParts column) {
    Object writer = column.writer();
    return new StringParts(
        (Dictionary) DICTIONARY.get(writer),
        () -> (boolean) USES_DICTIONARY.get(writer),
        () -> (boolean) HAS_WEIGHED.get(writer),
        idsOf(writer),
        (OutputStream) TEXT.get(writer),
        (IntegerWriter) LENGTHS.get(writer),
        bytes -> TOTAL_LENGTH.set(column.statistics(), bytes));
  }

  private static StripeIds idsOf(Object writer) {
    DynamicIntArray ids = (DynamicIntArray) IDS.get(writer);
    return new StripeIds(
        ids,
        () -> (int[][]) CHUNKS.get(ids),
        CHUNK_SIZE.getInt(ids),
        (IntegerWriter) ID_OUTPUT.get(writer),
        (List<?>) SAVED_ENTRIES.get(writer),
        (List<?>) ENTRY_STARTS.get(writer),
        () -> (OrcProto.RowIndex.Builder) ROW_INDEX.get(writer));
  }
}
