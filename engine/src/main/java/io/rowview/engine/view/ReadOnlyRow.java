package io.rowview.engine.view;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.GeographyVal;
import org.apache.spark.unsafe.types.GeometryVal;

/** A row of the types that columns hold, which cannot be changed. */
public abstract class ReadOnlyRow extends InternalRow {
  @Override
  public CalendarInterval getInterval(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public GeographyVal getGeography(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public GeometryVal getGeometry(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public void setNullAt(int ordinal) {
    throw new UnsupportedOperationException("a view is read-only");
  }

  @Override
  public void update(int ordinal, Object value) {
    throw new UnsupportedOperationException("a view is read-only");
  }
}
