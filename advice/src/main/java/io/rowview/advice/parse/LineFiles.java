package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.parse.CsvSyntax;
import io.rowview.engine.parse.ParsedRows;
import io.rowview.engine.parse.RecordFeed;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.runtime.Reason;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.Iterator;

/** Files with a record on each line. */
final class LineFiles {
  private LineFiles() {}

  /** Takes the reader and the parser out of Spark's rows, of which none has been asked for. */
  @SuppressWarnings("unchecked") // The parser takes what its format makes of a line.
  static Optional<ParsedRows> rowsBehind(
      Object rows, Configuration hadoop, PartitionedFile split, Parsing parsing) {
    Optional<HadoopFileLinesReader> lines = Closures.behind(rows, HadoopFileLinesReader.class);
    Optional<FailureSafeParser<Object>> safe =
        Closures.behind(rows, FailureSafeParser.class)
            .map(found -> (FailureSafeParser<Object>) found);
    Optional<SparkParser> parser = safe.flatMap(found -> SparkParser.within(found, true));
    if (lines.isEmpty() || parser.isEmpty()) {
      parsing.task().declined(Patch.PARSE, Reason.UNKNOWN_BUILD, "Scala's iterators hide the file");
      return Optional.empty();
    }
    RecordFeed feed =
        parser.get() instanceof SparkCsvParser csv
            ? new CsvLines(lines.get(), safe.orElseThrow(), csv, parsing)
            : new JsonLines(
                lines.get(),
                () -> ((SparkJsonParser) parser.orElseThrow()).linesOf(split, hadoop),
                safe.orElseThrow(),
                parsing.decorators());
    return RecordLayouts.columnsFor(safe.orElseThrow(), parser.get(), parsing)
        .map(columns -> new ParsedRows(feed, columns));
  }

  private static final class CsvLines extends HadoopLines {
    private final FailureSafeParser<Object> stock;
    private final SparkCsvParser parser;
    private final CsvSyntax syntax;

    CsvLines(
        HadoopFileLinesReader reader,
        FailureSafeParser<Object> stock,
        SparkCsvParser parser,
        Parsing parsing) {
      super(reader, parsing.decorators());
      this.stock = stock;
      this.parser = parser;
      this.syntax = parser.options().syntax();
    }

    @Override
    public boolean advance() {
      while (super.advance()) {
        if (!syntax.skipsLine(bytes, from, to)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public Iterator<InternalRow> parseBySpark() {
      parser.catchUp();
      return stock.parse(new String(bytes, from, to - from, UTF_8));
    }
  }
}
