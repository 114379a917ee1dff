package io.rowview.apps.compare;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.rowview.compare.WrittenFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.SortedMap;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** A file's bytes, less what differs between two writes of stock Spark in two JVMs. */
public final class RepeatableBytes {
  public static final WrittenFiles.Content CONTENT = RepeatableBytes::copy;

  private static final byte[] PARQUET_MAGIC = "PAR1".getBytes(US_ASCII);

  /** A Parquet file ends with its footer's length and the magic. */
  private static final int TRAILER_BYTES = Integer.BYTES + PARQUET_MAGIC.length;

  private RepeatableBytes() {}

  public static SortedMap<String, String> digests(Path folder) throws IOException {
    return WrittenFiles.in(folder).digests(CONTENT);
  }

  private static void copy(Path file, OutputStream out) throws IOException {
    long size = Files.size(file);
    int footerBytes = parquetFooterBytes(file);
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      if (file.toString().endsWith(".avro")) {
        copyAvroWithoutSyncMarkers(in, out);
      } else if (footerBytes > 0) {
        IOUtils.copyLarge(in, out, 0, size - TRAILER_BYTES - footerBytes);
        Util.writeFileMetaData(withSortedEncodings(in.readNBytes(footerBytes)), out);
      }
      in.transferTo(out);
    }
  }

  /** The header and each block end in a random marker, which must be the same throughout. */
  private static void copyAvroWithoutSyncMarkers(InputStream in, OutputStream out)
      throws IOException {
    Decoder copied = DecoderFactory.get().directBinaryDecoder(new TeeInputStream(in, out), null);
    copied.readFixed(new byte[DataFileConstants.MAGIC.length]);
    for (long entries = copied.readMapStart(); entries > 0; entries = copied.mapNext()) {
      for (long strings = 0; strings < 2 * entries; strings++) {
        copied.readBytes(null);
      }
    }
    byte[] marker = in.readNBytes(DataFileConstants.SYNC_SIZE);
    while (in.available() > 0) {
      copied.readLong();
      copied.readBytes(null);
      if (!Arrays.equals(in.readNBytes(marker.length), marker)) {
        throw new IOException("a block does not end in its file's sync marker");
      }
    }
  }

  /** Zero for anything but a finished Parquet file with a plain-text footer. */
  private static int parquetFooterBytes(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      if (file.length() < TRAILER_BYTES) {
        return 0;
      }
      file.seek(file.length() - TRAILER_BYTES);
      int footerBytes = Integer.reverseBytes(file.readInt());
      byte[] magic = new byte[PARQUET_MAGIC.length];
      file.readFully(magic);
      return Arrays.equals(magic, PARQUET_MAGIC) ? footerBytes : 0;
    }
  }

  /** parquet-java lists a chunk's encodings in hash order, which differs between stock JVMs. */
  private static FileMetaData withSortedEncodings(byte[] bytes) throws IOException {
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes));
    for (RowGroup group : footer.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        ColumnMetaData column = chunk.getMeta_data();
        Collections.sort(column.getEncodings());
        if (column.isSetEncoding_stats()) {
          Collections.sort(column.getEncoding_stats());
        }
      }
    }
    return footer;
  }
}
