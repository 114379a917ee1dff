package io.rowview.advice.parquet.writer;

import io.rowview.advice.hadoop.HadoopStream;
import io.rowview.advice.hadoop.LocalBuffer;
import io.rowview.engine.format.FileStream;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;

/** The stream of parquet-java's file writer. */
@Serves(Patch.PARQUET)
record ParquetStream(ParquetFileWriter file, HadoopStream stream) implements FileStream {
  private static final HostField OUT = HostField.of(ParquetFileWriter.class, "out");
  private static final HostField STATE = HostField.of(ParquetFileWriter.class, "state");
  private static final HostField CURRENT_COLUMN =
      HostField.of(ParquetFileWriter.class, "currentChunkPath");
  private static final HostField WRAPPED =
      HostField.of("org.apache.parquet.hadoop.util.HadoopPositionOutputStream", "wrapped");

  static Optional<FileStream> of(ParquetFileWriter file) {
    return hadoopsOf(file).flatMap(HadoopStream::of).map(stream -> new ParquetStream(file, stream));
  }

  static void enlargeBuffer(ParquetFileWriter file) {
    hadoopsOf(file).ifPresent(LocalBuffer::enlarge);
  }

  private static Optional<Object> hadoopsOf(ParquetFileWriter file) {
    return Optional.of(OUT.get(file)).filter(WRAPPED.owner()::isInstance).map(WRAPPED::get);
  }

  static void close(ParquetFileWriter file) throws IOException {
    ((Closeable) OUT.get(file)).close();
  }

  @Override
  public void tap(Tap tap) {
    stream.tap(tap);
  }

  @Override
  public String remainder() {
    return "the footer or an index";
  }

  @Override
  public Optional<String> columnBeingWritten() {
    return STATE.get(file).toString().equals("COLUMN")
        ? Optional.of(((ColumnPath) CURRENT_COLUMN.get(file)).toDotString())
        : Optional.empty();
  }

  @Override
  public Optional<String> columnWithOtherStatistics(FileStream other) {
    List<ColumnChunkMetaData> own = chunks();
    List<ColumnChunkMetaData> others = ((ParquetStream) other).chunks();
    return IntStream.range(0, Math.min(own.size(), others.size()))
        .filter(i -> !Objects.equals(own.get(i).getStatistics(), others.get(i).getStatistics()))
        .mapToObj(i -> own.get(i).getPath().toDotString())
        .findFirst();
  }

  private List<ColumnChunkMetaData> chunks() {
    return file.getFooter().getBlocks().stream()
        .flatMap(block -> block.getColumns().stream())
        .toList();
  }
}
