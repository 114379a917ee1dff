package io.rowview.advice.parse;

import io.rowview.engine.parse.LineCursor;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;

/**
 * The buffer of Hadoop's reader of lines, and its places in that buffer and in the file. Hadoop has
 * no fingerprint, so {@link HadoopLines} tries each buffer before it relies on this.
 */
record HadoopBuffer(Object records, Object lines) {
  private static final String HADOOP = "org.apache.hadoop.mapreduce.lib.input.";
  private static final Set<String> RECORD_READERS =
      Set.of(
          HADOOP + "LineRecordReader",
          "org.apache.spark.sql.execution.datasources.HadoopLineRecordReader");
  private static final String OF_PLAIN_FILE = HADOOP + "UncompressedSplitLineReader";

  /** A codec that can be split has another class, which ends a split by the codec's blocks. */
  private static final Set<String> LINE_READERS = Set.of(OF_PLAIN_FILE, HADOOP + "SplitLineReader");

  /** Nothing for a reader that has a line end of the user's, or that skips long lines. */
  static Optional<HadoopBuffer> of(HadoopFileLinesReader reader) {
    return Closures.behind(reader, RecordReader.class)
        .filter(records -> RECORD_READERS.contains(records.getClass().getName()))
        .flatMap(
            records ->
                DynamicMembers.field(records, "in").map(lines -> new HadoopBuffer(records, lines)))
        .filter(HadoopBuffer::isUsual);
  }

  /** Over the bytes of the split that the reader has not yet looked at. */
  LineCursor rest() {
    int start = place();
    long limit = (int) get(lines, "bufferLength");
    if (lines.getClass().getName().equals(OF_PLAIN_FILE)) {
      limit = Math.min(limit, start + (long) get(records, "end") - placeInFile());
    }
    return new LineCursor((byte[]) get(lines, "buffer"), start, (int) Math.max(start, limit));
  }

  int place() {
    return (int) get(lines, "bufferPosn");
  }

  long placeInFile() {
    return (long) get(records, "pos");
  }

  /** Leaves the reader as if it had read the lines up to a place in its buffer. */
  void moveTo(int place) {
    DynamicMembers.setField(records, "pos", placeInFile() + place - place());
    DynamicMembers.setField(lines, "bufferPosn", place);
  }

  private boolean isUsual() {
    return LINE_READERS.contains(lines.getClass().getName())
        && DynamicMembers.field(lines, "recordDelimiterBytes").isEmpty()
        && DynamicMembers.field(records, "maxLineLength").equals(Optional.of(Integer.MAX_VALUE))
        && has(lines, byte[].class, "buffer")
        && has(lines, Integer.class, "bufferPosn", "bufferLength")
        && has(records, Long.class, "pos", "end");
  }

  private static boolean has(Object owner, Class<?> type, String... fields) {
    return Arrays.stream(fields)
        .allMatch(name -> DynamicMembers.field(owner, name).filter(type::isInstance).isPresent());
  }

  private static Object get(Object owner, String field) {
    return DynamicMembers.field(owner, field).orElseThrow();
  }
}
