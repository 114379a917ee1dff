package io.rowview.advice.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rowview.engine.parse.LineCursor;
import io.rowview.engine.source.SourceDecorators;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Option;
import scala.collection.Iterator;

/** The lines that are taken from Hadoop's buffer are those that its reader finds. */
class HadoopLinesTest {
  private static final String[] PIECES = {
    "\n", "\n", "\r\n", "\r", "a", "\t", "é", "\uFEFF", "nine long"
  };

  private final Configuration settings = new Configuration(false);
  private Option<byte[]> lineEnd = Option.empty();
  private int fromBuffer;

  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void findsHadoopsLinesInASplitAtEveryOffset(@ForAll long seed, @ForAll boolean bySparksCopy)
      throws IOException {
    Random random = new Random(seed);
    settings.setInt("io.file.buffer.size", 1 + random.nextInt(80));
    byte[] text = randomText(random, 50);
    Path file = Files.write(Files.createTempFile("rowview-lines", ".txt"), text);
    SQLConf session = new SQLConf();
    session.setConfString(
        "spark.sql.execution.datasources.hadoopLineRecordReader.enabled", "" + bySparksCopy);
    SQLConf.withExistingConf(
        session,
        () -> {
          for (int split = 1; split < text.length; split++) {
            compare(file, 0, split);
            compare(file, split, text.length - split);
          }
          return null;
        });
    Files.delete(file);
  }

  @ParameterizedTest
  @CsvSource({"lines.txt, true", "lines.gz, true", "lines.bz2, false"})
  void takesNearlyAllLinesFromTheBufferUnlessTheCodecSplits(
      String name, boolean takes, @TempDir Path folder) throws IOException {
    Path file = write(folder.resolve(name));
    int lines = compare(file, 0, Files.size(file));
    assertThat(fromBuffer).isCloseTo(takes ? lines : 0, within(takes ? 30 : 0));
  }

  @Test
  void leavesToHadoopALineEndOfTheUsersAndALimitOnLines(@TempDir Path folder) throws IOException {
    Path file = write(folder.resolve("lines.txt"));
    lineEnd = Option.apply(new byte[] {'\n'});
    compare(file, 0, Files.size(file));
    lineEnd = Option.empty();
    settings.setInt("mapreduce.input.linerecordreader.line.maxlength", 12);
    compare(file, 0, Files.size(file));
    assertThat(fromBuffer).isZero();
  }

  private Path write(Path file) throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(settings).getCodec(new org.apache.hadoop.fs.Path(file.toUri()));
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream stream = codec == null ? plain : codec.createOutputStream(plain)) {
      stream.write(randomText(new Random(1), 100_000));
    }
    return file;
  }

  private static byte[] randomText(Random random, int pieces) {
    return random
        .ints(pieces, 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining())
        .getBytes(StandardCharsets.UTF_8);
  }

  /** Returns the number of lines. */
  private int compare(Path file, long start, long length) {
    PartitionedFile split = Load.splitOf(file, start, length, file.toFile().length());
    List<String> stock = new ArrayList<>();
    new HadoopFileLinesReader(split, lineEnd, settings).foreach(line -> stock.add(line.toString()));
    SourceDecorators counting =
        new SourceDecorators() {
          @Override
          public void lineFound(LineCursor line) {
            fromBuffer++;
          }
        };
    HadoopLines lines =
        new HadoopLines(new HadoopFileLinesReader(split, lineEnd, settings), counting) {
          @Override
          public Iterator<InternalRow> parseBySpark() {
            throw new UnsupportedOperationException();
          }
        };
    List<String> ours = new ArrayList<>();
    while (lines.advance()) {
      ours.add(lines.text().toString());
    }
    assertThat(ours).isEqualTo(stock);
    return ours.size();
  }
}
