package io.rowview.engine.format.text;

import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Spark's own text for a value, which serves rare types and odd values. */
public interface StockText {
  /** The function takes a row with one field of this type, which is not null. */
  Function<InternalRow, String> of(DataType type);
}
