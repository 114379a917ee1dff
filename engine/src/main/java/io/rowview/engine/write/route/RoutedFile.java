package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.view.PrunedRow;
import org.apache.spark.sql.catalyst.InternalRow;

/** A file that is given the input's rows and columns whole, and takes the data columns of them. */
final class RoutedFile implements FileSink {
  private final DataColumns data;
  private final boolean sparkProjects;
  private final FileSink file;
  private final boolean takesViews;

  private final Column[] selected;
  private final PrunedRow pruned;
  private final Projections.Lease projection;

  /**
   * Wraps a file that has had no row yet.
   *
   * @param sparkProjects false for a write without partitions or buckets, whose rows go in as they
   *     are
   */
  RoutedFile(DataColumns data, boolean sparkProjects, FileSinks.Opened opened) {
    this.data = data;
    this.sparkProjects = sparkProjects;
    this.file = opened.sink();
    this.takesViews = opened.takesViews();

    this.pruned = data.newView();
    this.selected = new Column[pruned.numFields()];
    this.projection = data.leaseProjection();
  }

  @Override
  public void write(InternalRow whole) {
    InternalRow row = whole;
    if (sparkProjects) {
      row =
          takesViews && data.viewEqualsProjection(whole)
              ? pruned.of(whole)
              : projection.apply(whole);
    }
    file.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    data.select(columns, selected);
    file.write(selected, from, to);
  }

  @Override
  public void flush() {
    file.flush();
  }

  @Override
  public void close() {
    file.close();
    projection.release();
  }

  @Override
  public void abandon() {
    file.abandon();
  }
}
