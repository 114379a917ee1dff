package io.rowview.engine.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.ObservedFile;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.Format;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.format.TappableStream;
import io.rowview.engine.host.TaskSlots;
import io.rowview.engine.task.Task;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.OpenedFile;
import io.rowview.matrix.Patch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwinsTest extends Verified {
  private static final List<InternalRow> ROWS = FakeWrite.pairs(1, 10, 2, 20, 3, 30);

  /** Writes each row's {@code v} on a line. */
  private static final class Lines extends OutputWriter {
    final String path;
    final TappableStream stream;
    boolean closed;

    Lines(String path, OutputStream target) {
      this.path = path;
      this.stream = new TappableStream(target);
    }

    @Override
    public void write(InternalRow row) {
      try {
        stream.write((row.getLong(1) + "\n").getBytes(US_ASCII));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    @Override
    public void close() {
      closed = true;
    }

    @Override
    public String path() {
      return path;
    }
  }

  private final class LinesFormat implements Format {
    @Override
    public boolean isMadeBy(OutputWriterFactory factory) {
      return true;
    }

    @Override
    public boolean isWrittenBy(OutputWriter writer) {
      return true;
    }

    @Override
    public Optional<FileStream> streamOf(Task task, OutputWriter writer) {
      return tappable ? Optional.of(((Lines) writer).stream) : Optional.empty();
    }

    @Override
    public List<String> unstableSettings() {
      return List.of("lines.salted");
    }

    @Override
    public FormatPool pool(Configuration unused) {
      return new FormatPool(poolSize, 1, () -> 0, promised);
    }
  }

  @TempDir Path folder;

  private final Configuration conf = new Configuration(false);
  private final TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
  private final AtomicLong promised = new AtomicLong();
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private long poolSize = Long.MAX_VALUE;
  private boolean tappable = true;
  private Lines real;
  private Lines twin;

  @Test
  void passesTheSameBytesAndLeavesNoSecondFile() {
    FileSink file = verified(row -> row);
    assertThat(promised).hasValue(1);
    file.write(ROWS.get(0));
    Batches.feedAtOnce(FakeWrite.SCHEMA, ROWS.subList(1, 3), file);
    file.close();

    assertThat(written.toString(US_ASCII)).isEqualTo("10\n20\n30\n");
    assertThat(folder).isEmptyDirectory();
    assertTwinIsGone();
  }

  @Test
  void catchesOtherBytesOfTheSameLength() {
    FileSink file = verified(row -> row.getLong(1) == 20 ? Catalyst.row(2, 21L) : row);
    Batches.feedAtOnce(FakeWrite.SCHEMA, ROWS, file);

    assertCatches(file::close, real.path, "the text has other bytes");
    assertTwinIsGone();
  }

  @Test
  void comparesNoFileToWhichAWriteHasFailed() {
    FileSink file = verified(row -> row.getLong(1) == 20 ? fail("a bad row") : row);
    assertThatThrownBy(() -> Batches.feedAtOnce(FakeWrite.SCHEMA, ROWS, file))
        .hasMessage("a bad row");

    file.close();
    assertTwinIsGone();
  }

  @Test
  void comparesNoAbandonedFile() {
    FileSink file = verified(row -> ROWS.get(0));
    Batches.feedAtOnce(FakeWrite.SCHEMA, ROWS, file);

    file.abandon();
    assertTwinIsGone();
  }

  @Test
  void declinesUnderASettingWithWhichStockDiffersFromItself() {
    context.getConfiguration().set("lines.salted", "false");
    assertThat(decorator(this::openTwin)).isPresent();
    context.getConfiguration().set("lines.salted", "true");
    assertThat(decorator(this::openTwin)).isEmpty();
  }

  @Test
  void declinesWhereATwinWouldShrinkOtherFilesShareOfTheHeap() {
    poolSize = TaskSlots.count();
    assertThat(decorator(this::openTwin)).isEmpty();
    assertThat(promised).hasValue(0);
  }

  @Test
  void declinesAFileWhoseBytesCannotBeSeen() {
    tappable = false;
    assertThat(decorator(this::openTwin)).isEmpty();
  }

  @Test
  void givesBackTheRoomOfATwinThatCannotBeOpened() {
    assertThatThrownBy(() -> decorator(unused -> fail("no codec"))).hasMessage("no codec");
    assertThat(promised).hasValue(0);
  }

  private void assertTwinIsGone() {
    assertThat(twin.closed).isTrue();
    assertThat(promised).hasValue(0);
  }

  /** A file whose encoder writes what the fault makes of each row. */
  private FileSink verified(UnaryOperator<InternalRow> fault) {
    RowSink encoder = RowView.rowByRow(row -> real.write(fault.apply(row)));
    return decorator(this::openTwin)
        .orElseThrow()
        .apply(new ObservedFile(new FakeFile(FakeWrite.SCHEMA), encoder, () -> {}, () -> {}));
  }

  private Optional<UnaryOperator<FileSink>> decorator(
      Function<TaskAttemptContext, OutputWriter> opener) {
    real = new Lines(folder.resolve("file").toString(), written);
    return decorators.file(
        Patch.CSV, new LinesFormat(), new OpenedFile(real, FakeWrite.SCHEMA, context, opener));
  }

  /** As Spark's writers do, it finds its file system in its context. */
  private OutputWriter openTwin(TaskAttemptContext other) {
    assertThat(decorators.owns(other)).isTrue();
    assertThat(decorators.owns(context)).isFalse();
    var path = new org.apache.hadoop.fs.Path(real.path);
    try {
      twin = new Lines(real.path, path.getFileSystem(other.getConfiguration()).create(path));
      return twin;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
