package io.rowview.advice.shuffle;

import io.rowview.engine.shuffle.OpenedStreams;
import io.rowview.engine.shuffle.RowStream;
import io.rowview.engine.shuffle.ShuffleDecorators;
import io.rowview.engine.shuffle.StockRows;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.InputStream;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** Spark's deserializer of a block that it has fetched, with rowview's iterator over the rows. */
@Serves(Patch.SHUFFLE)
final class FetchedBlock extends DeserializationStream {
  private static final String STREAM = "org.apache.spark.storage.BufferReleasingInputStream";
  private static final HostField FETCHER = HostField.of(STREAM, "iterator");
  private static final HostField METRICS =
      HostField.of("org.apache.spark.storage.ShuffleBlockFetcherIterator", "shuffleMetrics");

  private final DeserializationStream stock;
  private final InputStream stream;
  private final StockRows stockRows;
  private final ShuffleDecorators decorators;
  private final OpenedStreams opened;

  FetchedBlock(
      DeserializationStream stock,
      InputStream stream,
      StockRows stockRows,
      ShuffleDecorators decorators,
      OpenedStreams opened) {
    this.stock = stock;
    this.stream = stream;
    this.stockRows = stockRows;
    this.decorators = decorators;
    this.opened = opened;
  }

  /** Such a stream turns damage into the error that has Spark compute the block again. */
  static boolean isOne(Object stream) {
    return stream.getClass().getName().equals(STREAM);
  }

  @Override
  public Iterator<Tuple2<Object, Object>> asKeyValueIterator() {
    var metrics = (ShuffleReadMetricsReporter) METRICS.get(FETCHER.get(stream));
    RowStream rows =
        new RowStream(
            stream, stockRows, metrics::incRecordsRead, decorators.watcherOfBlock(stockRows));
    opened.add(rows);
    return rows;
  }

  @Override
  public Iterator<Object> asIterator() {
    return stock.asIterator();
  }

  @Override
  public <T> T readObject(ClassTag<T> type) {
    return stock.readObject(type);
  }

  @Override
  public <T> T readKey(ClassTag<T> type) {
    return stock.readKey(type);
  }

  @Override
  public <T> T readValue(ClassTag<T> type) {
    return stock.readValue(type);
  }

  @Override
  public void close() {
    stock.close();
  }
}
