package io.rowview.engine.verify;

import io.rowview.engine.shuffle.Exchange;
import io.rowview.engine.shuffle.MapOutput;
import io.rowview.engine.shuffle.PrefixSorter;
import io.rowview.engine.shuffle.RowBlock;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32C;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import scala.reflect.ClassTag$;

/**
 * Checks that each partition of a map output gets the bytes that Spark's own sort, partitioner and
 * serializer make of the rows that Spark's own code has built.
 */
final class MapOutputCheck implements MapOutput, AutoCloseable {
  private final MapOutput output;
  private final ToIntFunction<InternalRow> ids;
  private final Optional<PrefixSorter> sorter;
  private final PartitionSums expected;
  private final PartitionSums given;

  MapOutputCheck(Exchange exchange, MapOutput output) {
    this.output = output;
    int fields = exchange.schema().length();
    this.ids = exchange.stockIds().get();
    this.sorter = exchange.newSorter();
    this.expected = new PartitionSums(fields);
    this.given = new PartitionSums(fields);
  }

  void expect(InternalRow built) {
    UnsafeRow row = (UnsafeRow) built;
    sorter.ifPresentOrElse(first -> first.add(row, row.hashCode()), () -> expectNext(row));
  }

  /** Throws a {@link Mismatch}. */
  void compare() {
    sorter.ifPresent(filled -> filled.forEach((row, hash) -> expectNext(row)));
    if (expected.rows != given.rows) {
      throw Mismatch.of("the shuffle's output", given.rows + " rows, not " + expected.rows);
    }
    expected.sums.forEach(
        (partition, sum) -> {
          if (sum.getValue() != given.of(partition).getValue()) {
            throw Mismatch.of("partition " + partition + " of the shuffle", "it has other bytes");
          }
        });
  }

  @Override
  public boolean takesChunks() {
    return output.takesChunks();
  }

  @Override
  public void append(int partition, byte[] bytes, int from, int length, int rows) {
    given.of(partition).update(bytes, from, length);
    given.rows += rows;
    output.append(partition, bytes, from, length, rows);
  }

  @Override
  public void count(RowBlock rows, int[] partitions) {
    output.count(rows, partitions);
  }

  @Override
  public void write(int partition, UnsafeRow large) {
    given.serialize(partition, large);
    output.write(partition, large);
  }

  @Override
  public void finish() {
    output.finish();
  }

  @Override
  public void close() {
    sorter.ifPresent(PrefixSorter::close);
  }

  private void expectNext(UnsafeRow row) {
    expected.serialize(ids.applyAsInt(row), row);
  }

  /** A checksum of each partition's bytes. */
  private static final class PartitionSums extends OutputStream {
    final Map<Integer, CRC32C> sums = new HashMap<>();
    long rows;

    private final SerializationStream serializer;
    private CRC32C current = new CRC32C();

    PartitionSums(int fields) {
      serializer = new UnsafeRowSerializer(fields, null).newInstance().serializeStream(this);
    }

    CRC32C of(int partition) {
      return sums.computeIfAbsent(partition, unused -> new CRC32C());
    }

    void serialize(int partition, UnsafeRow row) {
      current = of(partition);
      serializer.writeValue(row, ClassTag$.MODULE$.Any());
      serializer.flush();
      rows++;
    }

    @Override
    public void write(int value) {
      current.update(value);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      current.update(bytes, from, length);
    }
  }
}
