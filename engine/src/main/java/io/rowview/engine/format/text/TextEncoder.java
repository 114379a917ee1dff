package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.host.Unchecked;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one CSV or JSON file from columns. */
record TextEncoder(Lines lines, TextFile file, Runnable release) implements FileEncoder {
  @Override
  public void write(InternalRow large) {
    lines.leaveToSpark(large, file);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    try {
      lines.write(columns, from, to, file);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void close() throws IOException {
    release.run();
    file.close();
  }

  @Override
  public void abandon() throws IOException {
    close();
  }
}
