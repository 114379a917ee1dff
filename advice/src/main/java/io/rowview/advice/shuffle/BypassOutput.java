package io.rowview.advice.shuffle;

import static io.rowview.advice.shuffle.ShuffleAdvice.BYPASS_WRITER;

import io.rowview.engine.host.Unchecked;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.storage.DiskBlockObjectWriter;

/** Spark's writer for few partitions, which has a file for each once it knows of a first row. */
@Serves(Patch.SHUFFLE)
final class BypassOutput extends SparkMapOutput {
  private static final HostField SERIALIZER = HostField.of(BYPASS_WRITER, "serializer");
  private static final HostField PARTITIONER = HostField.of(BYPASS_WRITER, "partitioner");
  private static final HostField FILES = HostField.of(BYPASS_WRITER, "partitionWriters");

  /** Spark's serializer copies a row that lies off the heap in pieces of this size. */
  private static final int PIECE = 4096;

  private final Object writer;
  private DiskBlockObjectWriter[] files = {};

  BypassOutput(Object writer) {
    super(writer, ((Serializer) SERIALIZER.get(writer)).newInstance(), PARTITIONER.get(writer));
    this.writer = writer;
  }

  @Override
  boolean isOpen() {
    if (FILES.getOrNull(writer) instanceof DiskBlockObjectWriter[] opened) {
      files = opened;
    }
    return files.length > 0;
  }

  /** Each file's codec has a buffer already. */
  @Override
  public boolean takesChunks() {
    return false;
  }

  @Override
  public void append(int partition, byte[] bytes, int from, int length, int rows) {
    files[partition].write(bytes, from, length);
    files[partition].recordWritten();
  }

  @Override
  public void write(int partition, UnsafeRow large) {
    DiskBlockObjectWriter file = files[partition];
    byte[] size = ByteBuffer.allocate(Integer.BYTES).putInt(large.getSizeInBytes()).array();
    file.write(size, 0, size.length);
    try {
      large.writeToStream(file, new byte[PIECE]);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
    file.recordWritten();
    count(partition, large);
  }

  @Override
  public void finish() {}
}
