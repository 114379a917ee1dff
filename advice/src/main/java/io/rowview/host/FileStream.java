package io.rowview.host;

import java.io.DataOutputStream;
import java.io.FilterOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.Writer;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.types.StructType;

/** The stream beneath one of Spark's writers, which no patch has yet taken. */
public abstract class FileStream {
  /** Sees bytes on their way into the file. */
  @FunctionalInterface
  public interface Tap {
    void accept(byte[] bytes, int from, int count);
  }

  private final Object stream;

  private FileStream(Object stream) {
    this.stream = stream;
  }

  /** For a text format, whose writer has been given this stream. */
  public static FileStream ofText(TappableStream stream) {
    return new Text(stream);
  }

  /** For Parquet and ORC. */
  public static FileStream of(OutputWriter writer) {
    return writer instanceof ParquetOutputWriter parquet
        ? new Parquet(new StockParquetWriter(parquet).fileWriter())
        : new Orc((Writer) Private.get(Private.get(writer, "recordWriter"), "writer"));
  }

  public static TaskAttemptContext contextOf(OutputWriter writer) {
    return (TaskAttemptContext) Private.get(writer, "context");
  }

  public static OutputWriter orcWriterLike(
      OrcOutputWriter other, StructType schema, TaskAttemptContext context) {
    Object batch = Private.get(Private.get(other, "recordWriter"), "batch");
    return new OrcOutputWriter(
        other.path(), schema, context, (Integer) Private.call(batch, "getMaxSize"));
  }

  /** The column whose bytes the stream is taking, or nothing for those of the file as a whole. */
  public abstract Optional<String> columnBeingWritten();

  /** In words, what holds the bytes that are no column's. */
  public String remainder() {
    return "the footer or an index";
  }

  /** Both files must be closed. */
  public Optional<String> columnWithOtherStatistics(FileStream other) {
    return Optional.empty();
  }

  /** A column whose statistics hold a sum that is NaN. The file must be closed. */
  public Optional<String> columnSummingToNan() {
    return Optional.empty();
  }

  /** A subclass of Hadoop's stream may send its bytes another way. */
  public boolean canTap() {
    try {
      return stream instanceof FSDataOutputStream
          && stream
                  .getClass()
                  .getMethod("write", byte[].class, int.class, int.class)
                  .getDeclaringClass()
              == DataOutputStream.class
          && FilterOutputStream.class.getDeclaredField("out").trySetAccessible();
    } catch (ReflectiveOperationException absent) {
      return false;
    }
  }

  /**
   * Hadoop's stream casts the one beneath it, which counts the position; the tap goes below both.
   */
  public void tap(Tap tap) {
    Field out = Private.field(FilterOutputStream.class, "out");
    Object counter = Private.get(out, stream);
    OutputStream target = (OutputStream) Private.get(out, counter);
    TappableStream tapped = new TappableStream(target);
    tapped.tap(tap);
    Private.set(out, counter, tapped);
  }

  private static final class Text extends FileStream {
    private final TappableStream text;

    Text(TappableStream text) {
      super(text);
      this.text = text;
    }

    @Override
    public Optional<String> columnBeingWritten() {
      return Optional.empty();
    }

    @Override
    public String remainder() {
      return "the text";
    }

    @Override
    public boolean canTap() {
      return true;
    }

    @Override
    public void tap(Tap tap) {
      text.tap(tap);
    }
  }

  private static final class Parquet extends FileStream {
    private final ParquetFileWriter file;

    Parquet(ParquetFileWriter file) {
      super(Private.get(Private.get(file, "out"), "wrapped"));
      this.file = file;
    }

    @Override
    public Optional<String> columnBeingWritten() {
      return Private.get(file, "state").toString().equals("COLUMN")
          ? Optional.of((String) Private.call(Private.get(file, "currentChunkPath"), "toDotString"))
          : Optional.empty();
    }

    @Override
    public Optional<String> columnWithOtherStatistics(FileStream other) {
      List<ColumnChunkMetaData> own = chunks();
      List<ColumnChunkMetaData> others = ((Parquet) other).chunks();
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

  private static final class Orc extends FileStream {
    private final Writer file;
    private final Object physical;

    Orc(Writer file) {
      super(Private.get(Private.get(file, "physicalWriter"), "rawWriter"));
      this.file = file;
      this.physical = Private.get(file, "physicalWriter");
    }

    /** ORC writes a stripe's buffered streams in order, and empties each once it is out. */
    @Override
    public Optional<String> columnBeingWritten() {
      Object variant = Private.get(physical, "unencrypted");
      for (var named : ((Map<?, ?>) Private.get(variant, "streams")).entrySet()) {
        if (!((List<?>) Private.get(named.getValue(), "output")).isEmpty()) {
          int column = (Integer) Private.call(named.getKey(), "getColumn");
          return column == 0 ? Optional.empty() : Optional.of(nameOf(column));
        }
      }
      return Optional.empty();
    }

    @Override
    public Optional<String> columnSummingToNan() {
      ColumnStatistics[] columns = (ColumnStatistics[]) Private.call(file, "getStatistics");
      return IntStream.range(0, columns.length)
          .filter(
              i -> columns[i] instanceof DoubleColumnStatistics sums && Double.isNaN(sums.getSum()))
          .mapToObj(this::nameOf)
          .findFirst();
    }

    private String nameOf(int column) {
      return file.getSchema().findSubtype(column).getFullFieldName();
    }
  }
}
