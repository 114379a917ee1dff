package io.rowview.engine.column;

import org.apache.spark.sql.catalyst.InternalRow;

/** A file that also shows an observer all that it is given. */
public final class ObservedFile implements FileSink {
  private final FileSink file;
  private final RowSink observer;
  private final Runnable whenWhole;
  private final Runnable release;

  /** Left set by a call that throws, and by the end. */
  private boolean broken;

  /**
   * Wraps a file that has had no row yet.
   *
   * @param whenWhole runs once the file has closed, unless a write to it has failed
   * @param release runs last, however the file ends
   */
  public ObservedFile(FileSink file, RowSink observer, Runnable whenWhole, Runnable release) {
    this.file = file;
    this.observer = observer;
    this.whenWhole = whenWhole;
    this.release = release;
  }

  @Override
  public void write(InternalRow row) {
    broken = true;
    file.write(row);
    observer.write(row);
    broken = false;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    broken = true;
    file.write(columns, from, to);
    observer.write(columns, from, to);
    broken = false;
  }

  @Override
  public void flush() {
    boolean wasBroken = broken;
    broken = true;
    file.flush();
    broken = wasBroken;
  }

  @Override
  public boolean showEncodedTo(RowSink other) {
    return file.showEncodedTo(other);
  }

  @Override
  public void close() {
    boolean whole = !broken;
    end(
        () -> {
          file.close();
          if (whole) {
            whenWhole.run();
          }
        });
  }

  @Override
  public void abandon() {
    end(file::abandon);
  }

  private void end(Runnable ending) {
    broken = true;
    try {
      ending.run();
    } catch (Throwable failure) {
      FileSink.endAfter(failure, release);
      throw failure;
    }
    release.run();
  }
}
