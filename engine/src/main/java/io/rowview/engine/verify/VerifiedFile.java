package io.rowview.engine.verify;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import org.apache.spark.sql.catalyst.InternalRow;

/** A file that is compared with its twin as it closes, unless a write to either has failed. */
public final class VerifiedFile implements FileSink {
  private final FileSink file;
  private final Twin twin;

  /** Left set by a call that throws. */
  private boolean unlike;

  private VerifiedFile(FileSink file, Twin twin) {
    this.file = file;
    this.twin = twin;
  }

  public static FileSink of(FileSink file, Twin twin) {
    return twin == Twin.NONE ? file : new VerifiedFile(file, twin);
  }

  @Override
  public void write(InternalRow row) {
    unlike = true;
    file.write(row);
    twin.write(row);
    unlike = false;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    unlike = true;
    file.write(columns, from, to);
    twin.write(columns, from, to);
    unlike = false;
  }

  @Override
  public boolean showEncodedTo(RowSink observer) {
    return file.showEncodedTo(observer);
  }

  @Override
  public void flush() {
    boolean wasUnlike = unlike;
    unlike = true;
    file.flush();
    unlike = wasUnlike;
  }

  @Override
  public void close() {
    boolean comparable = !unlike;
    unlike = true;
    try (twin) {
      file.close();
      if (comparable) {
        twin.compare();
      }
    }
  }

  @Override
  public void abandon() {
    unlike = true;
    try (twin) {
      file.abandon();
    }
  }
}
