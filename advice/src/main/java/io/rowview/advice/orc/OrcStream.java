package io.rowview.advice.orc;

import io.rowview.advice.hadoop.HadoopStream;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.host.Unchecked;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.WriterImpl;

/** The stream of ORC's file writer. */
@Serves(Patch.ORC)
record OrcStream(Writer file, HadoopStream stream) implements FileStream {
  private static final String PHYSICAL = PhysicalFsWriter.class.getName();
  private static final HostField PHYSICAL_WRITER = HostField.of(WriterImpl.class, "physicalWriter");
  private static final HostField RAW_STREAM = HostField.of(PHYSICAL, "rawWriter");
  private static final HostField UNENCRYPTED = HostField.of(PHYSICAL, "unencrypted");
  private static final HostField STREAMS = HostField.of(PHYSICAL + "$VariantTracker", "streams");
  private static final HostField BUFFERS = HostField.of(PHYSICAL + "$BufferedStream", "output");

  static Optional<FileStream> of(Writer file) {
    return file instanceof WriterImpl
            && PHYSICAL_WRITER.get(file) instanceof PhysicalFsWriter physical
        ? HadoopStream.of(RAW_STREAM.get(physical)).map(stream -> new OrcStream(file, stream))
        : Optional.empty();
  }

  @Override
  public void tap(Tap tap) {
    stream.tap(tap);
  }

  @Override
  public String remainder() {
    return "the footer or an index";
  }

  /** ORC writes a stripe's buffered streams in order, and empties each once it is out. */
  @Override
  public Optional<String> columnBeingWritten() {
    for (var named :
        ((Map<?, ?>) STREAMS.get(UNENCRYPTED.get(PHYSICAL_WRITER.get(file)))).entrySet()) {
      if (!((List<?>) BUFFERS.get(named.getValue())).isEmpty()) {
        int column = ((StreamName) named.getKey()).getColumn();
        return column == 0 ? Optional.empty() : Optional.of(nameOf(column));
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> columnSummingToNan() {
    try {
      ColumnStatistics[] columns = file.getStatistics();
      return IntStream.range(0, columns.length)
          .filter(
              i -> columns[i] instanceof DoubleColumnStatistics sums && Double.isNaN(sums.getSum()))
          .mapToObj(this::nameOf)
          .findFirst();
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  private String nameOf(int column) {
    return file.getSchema().findSubtype(column).getFullFieldName();
  }
}
