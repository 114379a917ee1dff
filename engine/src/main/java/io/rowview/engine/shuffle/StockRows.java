package io.rowview.engine.shuffle;

import java.io.InputStream;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import scala.Tuple2;
import scala.collection.Iterator;

/** Spark's own deserializer of rows with this many fields. */
public record StockRows(int fields) {
  public Iterator<Tuple2<Object, Object>> of(InputStream bytes) {
    return new UnsafeRowSerializer(fields, null)
        .newInstance()
        .deserializeStream(bytes)
        .asKeyValueIterator();
  }
}
