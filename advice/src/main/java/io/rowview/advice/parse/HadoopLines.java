package io.rowview.advice.parse;

import io.rowview.engine.parse.LineCursor;
import io.rowview.engine.parse.RecordFeed;
import io.rowview.engine.source.SourceDecorators;
import java.util.Arrays;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one split. Hadoop's reader does all the reading, and finds each line that touches an
 * end of its buffer, so splits, codecs and the byte order mark are as in stock. Once it has found
 * the same line within a buffer as a {@link LineCursor}, that cursor finds the others there.
 */
abstract class HadoopLines extends RecordFeed {
  private final HadoopFileLinesReader reader;
  private final SourceDecorators decorators;
  private final @Nullable HadoopBuffer buffer;
  private @Nullable LineCursor cursor;
  private Text line = new Text();

  HadoopLines(HadoopFileLinesReader reader, SourceDecorators decorators) {
    this.reader = reader;
    this.decorators = decorators;
    this.buffer = HadoopBuffer.of(reader).orElse(null);
  }

  @Override
  public boolean advance() {
    LineCursor within = cursor;
    if (within == null || !within.advance()) {
      return buffer == null ? read() : readAndCompare(buffer);
    }
    decorators.lineFound(within);
    if (bytes != within.bytes) {
      bytes = within.bytes;
    }
    from = within.from();
    to = within.to();
    return true;
  }

  /** The line as Hadoop would have handed it on. */
  Text text() {
    if (bytes != line.getBytes()) {
      line.set(bytes, from, to - from);
    }
    return line;
  }

  private boolean readAndCompare(HadoopBuffer hadoop) {
    if (cursor != null) {
      hadoop.moveTo(cursor.next());
    }
    LineCursor rest = hadoop.rest();
    boolean isWhole = rest.advance();
    long startInFile = hadoop.placeInFile();
    boolean found = read();
    boolean agree =
        isWhole
            && found
            && hadoop.place() == rest.next()
            && hadoop.placeInFile() - startInFile == rest.next() - rest.from()
            && Arrays.equals(bytes, from, to, rest.bytes, rest.from(), rest.to());
    cursor = agree ? rest : null;
    return found;
  }

  private boolean read() {
    if (!reader.hasNext()) {
      return false;
    }
    line = reader.next();
    bytes = line.getBytes();
    from = 0;
    to = line.getLength();
    return true;
  }
}
