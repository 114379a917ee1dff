package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.read.Picker;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Takes columns through a data writer that chooses each row's file by itself. That writer is shown
 * one moving view. A file that is handed the view only notes its position, and later takes all of
 * its positions from the columns at once.
 */
public final class ViewRouter {
  private static final Column[] NONE = {};

  private final RowView view = new RowView();
  private final List<File> waiting = new ArrayList<>();
  private @Nullable StructType schemaOfFiles;
  private Column[] columns = NONE;
  private int position;

  /** For each position, the next one of the same file. */
  private int[] successors = {};

  private int[] picks = {};
  private Picker[] pickers = {};

  /**
   * What the data writer is to write an encoder's file through.
   *
   * @param unwrap finds the row beneath whatever the data writer has put around it
   */
  public FileSink fileOver(FileSink encoded, StructType schema, UnaryOperator<InternalRow> unwrap) {
    schemaOfFiles = schema;
    return new File(encoded, unwrap);
  }

  /** Whether an encoder has taken a file, and has the columns of these rows. */
  public boolean hasFilesFor(StructType schema) {
    return schemaOfFiles != null && DataType.equalsStructurally(schemaOfFiles, schema, true);
  }

  public RowSink through(Consumer<InternalRow> dataWriter) {
    return RowSink.of((given, from, to) -> show(given, from, to, dataWriter), dataWriter);
  }

  private void show(Column[] given, int from, int to, Consumer<InternalRow> dataWriter) {
    columns = given;
    successors = RawArrays.atLeast(successors, to);
    try {
      for (position = from; position < to; position++) {
        dataWriter.accept(view.at(given, position));
      }
    } finally {
      // Stock has written the rows before one that fails, so an error of theirs comes first.
      writeWaiting();
    }
  }

  private void writeWaiting() {
    try {
      waiting.forEach(File::writeNoted);
    } finally {
      waiting.forEach(file -> file.noted = 0);
      waiting.clear();
      columns = NONE;
    }
  }

  private Column[] pick(int first, int count) {
    picks = RawArrays.atLeast(picks, count);
    for (int i = 0, at = first; i < count; i++, at = successors[at]) {
      picks[i] = at;
    }
    if (pickers.length == 0) {
      pickers =
          Arrays.stream(columns).map(column -> new Picker(column.shape)).toArray(Picker[]::new);
    }
    Column[] picked = new Column[columns.length];
    Arrays.setAll(picked, i -> pickers[i].pick(columns[i], picks, 0, count, 0));
    return picked;
  }

  private final class File implements FileSink {
    private final FileSink encoded;
    private final UnaryOperator<InternalRow> unwrap;
    private int noted;
    private int first;
    private int last;

    File(FileSink encoded, UnaryOperator<InternalRow> unwrap) {
      this.encoded = encoded;
      this.unwrap = unwrap;
    }

    @Override
    public void write(InternalRow given) {
      InternalRow row = given == view ? given : unwrap.apply(given);
      if (row != view) {
        writeNoted();
        encoded.write(row);
        return;
      }
      if (noted++ == 0) {
        first = position;
        waiting.add(this);
      } else {
        successors[last] = position;
      }
      last = position;
    }

    @Override
    public void write(Column[] given, int from, int to) {
      writeNoted();
      encoded.write(given, from, to);
    }

    @Override
    public void flush() {
      writeNoted();
      encoded.flush();
    }

    @Override
    public void close() {
      try {
        writeNoted();
      } finally {
        encoded.close();
      }
    }

    @Override
    public void abandon() {
      noted = 0;
      encoded.abandon();
    }

    private void writeNoted() {
      int count = noted;
      noted = 0;
      if (count > 0 && last - first + 1 == count) {
        encoded.write(columns, first, first + count);
      } else if (count > 0) {
        encoded.write(pick(first, count), 0, count);
      }
    }
  }
}
