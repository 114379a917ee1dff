package io.rowview.bench.memory;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.IntStream;

/** A write that strains one kind of buffer. */
enum HeapCase {
  WIDE(
      columns(1000, "if((id + #) % 3 = 0, null, string(xxhash64(id, #) % 5000))", 20_000),
      Source.QUERY),
  WIDE_SCAN(columns(90, "md5(string((id + #) % 20000))", 60_000), Source.SCAN),
  SPARSE_LONG_TEXT(
      columns(200, "if(id div 300 = #, repeat(md5(string(id)), 256), null)", 60_000), Source.QUERY),
  LONG_TEXT(columns(4, "repeat(md5(string(id + #)), 32768)", 150), Source.QUERY),
  LONG_ARRAY("select array_repeat(id = 0, 20000000) a from range(0, 1, 1, 1)", Source.QUERY),
  LONG_ARRAY_SCAN("select sequence(id, id + 4999999) a from range(0, 2, 1, 1)", Source.SCAN),
  NULL_KEY("select id, nullif(int(id % 3), 2) k from range(0, 6000000, 1, 1)", Source.SCAN),
  NULL_KEY_TEXT(
      "select id, if(id = 5000, null, int(id % 2)) k, repeat(md5(string(id % 10)), 1000) s from range(0, 10000, 1, 1)",
      Source.SCAN),
  OPEN_FILES(
      "select id, int(id % 100) k, md5(string(id)) s from range(0, 500000, 1, 1)", Source.QUERY);

  /** Whether the rows are written as the query makes them, or from a scan of a copy. */
  enum Source {
    QUERY,
    SCAN
  }

  final String query;
  final Source source;

  HeapCase(String query, Source source) {
    this.query = query;
    this.source = source;
  }

  boolean isPartitioned() {
    return this == NULL_KEY || this == NULL_KEY_TEXT || this == OPEN_FILES;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** In the expression, # stands for the column's number. */
  private static String columns(int count, String expression, int rows) {
    return IntStream.range(0, count)
        .mapToObj(i -> expression.replace("#", Integer.toString(i)) + " c" + i)
        .collect(joining(", ", "select ", " from range(0, " + rows + ", 1, 1)"));
  }
}
