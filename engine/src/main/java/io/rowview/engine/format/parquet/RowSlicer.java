package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.GetterReader;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/**
 * Writes a row that is too large to be turned into columns whole, a slice of one field at a time.
 * Pages end only between rows, so the slices leave no trace.
 */
final class RowSlicer {

  private final GetterReader reader = GetterReader.forRows();
  private final Workspace workspace;

  RowSlicer(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The repetition level is that of each leaf's first entry. */
  void writeFields(List<Node> nodes, Shape struct, InternalRow row, int repetition) {
    for (int i = 0; i < nodes.size(); i++) {
      writeRange(nodes.get(i), struct.child(i), row, i, i + 1, repetition, repetition);
    }
  }

  private void writeRange(
      Node node, Shape shape, SpecializedGetters source, int from, int to, int first, int later) {
    Column[] slice = {new Column(shape)};
    for (int at = from; at < to; ) {
      int repetition = at == from ? first : later;
      int count = reader.fillSlice(slice[0], source, IntUnaryOperator.identity(), at, to);
      if (count == 0) {
        writeParts(node, shape, source, at++, repetition);
      } else {
        workspace.entries.setSlice(count, repetition, later);
        Node.writeAll(List.of(node), slice, workspace.entries, 0, count);
        at += count;
      }
    }
  }

  /** The value is neither null nor empty, so it has no entry of its own. */
  private void writeParts(
      Node node, Shape shape, SpecializedGetters source, int ordinal, int repetition) {
    if (node instanceof Node.Group group) {
      InternalRow struct = source.getStruct(ordinal, shape.children().size());
      writeFields(group.children(), shape, struct, repetition);
      return;
    }
    Node.Repeated repeated = (Node.Repeated) node;
    List<ArrayData> arrays =
        shape.kind() == Kind.MAP
            ? List.of(source.getMap(ordinal).keyArray(), source.getMap(ordinal).valueArray())
            : List.of(source.getArray(ordinal));
    for (int i = 0; i < arrays.size(); i++) {
      ArrayData array = arrays.get(i);
      writeRange(
          repeated.children().get(i),
          shape.child(i),
          array,
          0,
          array.numElements(),
          repetition,
          repeated.repetitionLevel());
    }
  }
}
