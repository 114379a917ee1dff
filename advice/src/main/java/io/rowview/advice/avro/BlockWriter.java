package io.rowview.advice.avro;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.TappableStream;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.reflect.ReflectData;

/** Avro's own writer of a file. It has written the header, and gathers records into blocks. */
@Serves(Patch.AVRO)
final class BlockWriter implements FileStream {
  private static final HostField FILE =
      HostField.of(AvroAdvice.PACKAGE + "SparkAvroKeyRecordWriter", "mAvroFileWriter");
  private static final HostField SCHEMA = HostField.of(DataFileWriter.class, "schema");
  private static final HostField DATUM_WRITER = HostField.of(DataFileWriter.class, "dout");
  private static final HostField BLOCK = HostField.of(DataFileWriter.class, "bufOut");
  private static final HostField BLOCK_RECORDS = HostField.of(DataFileWriter.class, "blockCount");
  private static final HostField BLOCK_LIMIT = HostField.of(DataFileWriter.class, "syncInterval");
  private static final HostField SYNC_MARKER = HostField.of(DataFileWriter.class, "sync");
  private static final HostField STREAM = HostField.of(DataFileWriter.class, "out");
  private static final HostField STREAM_ENCODER = HostField.of(DataFileWriter.class, "vout");
  private static final HostMethod BLOCK_SIZE = HostMethod.of(DataFileWriter.class, "bufferInUse");
  private static final HostMethod END_IF_FULL =
      HostMethod.of(DataFileWriter.class, "writeIfBlockFull");

  private final Object file;

  BlockWriter(Object recordWriter) {
    this.file = FILE.get(recordWriter);
  }

  Schema schema() {
    return (Schema) SCHEMA.get(file);
  }

  /** A data model or a conversion of the user's may encode a value in any way. */
  boolean hasAvrosOwnModel() {
    GenericData model = ((GenericDatumWriter<?>) DATUM_WRITER.get(file)).getData();
    return model.getClass() == ReflectData.class
        && model.getConversions().stream()
            .allMatch(conversion -> conversion.getClass().getName().startsWith("org.apache.avro."));
  }

  int room() {
    return BLOCK_LIMIT.getInt(file) - (Integer) BLOCK_SIZE.call(file);
  }

  void append(byte[] records, int length, int count) throws IOException {
    ((BinaryEncoder) BLOCK.get(file)).writeFixed(records, 0, length);
    BLOCK_RECORDS.addLong(file, count);
    END_IF_FULL.run(file);
  }

  /** The tap is not shown the sync marker, which is random. */
  @Override
  public void tap(Tap tap) {
    Object marker = SYNC_MARKER.get(file);
    TappableStream stream = new TappableStream((OutputStream) STREAM.get(file));
    stream.tap(
        (bytes, from, count) -> {
          if (bytes != marker) {
            tap.accept(bytes, from, count);
          }
        });
    STREAM_ENCODER.set(file, EncoderFactory.get().directBinaryEncoder(stream, null));
  }

  @Override
  public String remainder() {
    return "a block";
  }
}
