package io.rowview.advice.parse;

import com.univocity.parsers.common.AbstractParser;
import com.univocity.parsers.common.input.AbstractCharInputReader;
import com.univocity.parsers.csv.CsvParser;
import io.rowview.engine.parse.CsvRecords;
import io.rowview.engine.parse.CsvSyntax;
import io.rowview.engine.parse.RecordParser;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Univocity, where it is given only some of the lines. It carries state from each line to the next,
 * which must be as if it had seen them all.
 */
@Serves(Patch.PARSE)
final class SparkTokenizer {
  private static final HostField INPUT = HostField.of(AbstractParser.class, "input");

  private final CsvParser tokenizer;
  private @Nullable CsvRecords others;
  private boolean mayBeWithinALine;
  private boolean needsFirstLine;

  SparkTokenizer(CsvParser tokenizer, CsvSyntax syntax) {
    this.tokenizer = tokenizer;
    needsFirstLine = syntax.trimsOneSide();
  }

  /**
   * The parser of the other lines. A line separator within a line makes univocity stop there, and
   * then begin its next line at that offset. So that next line is odd.
   */
  RecordParser sharingWith(CsvRecords records) {
    others = records;
    return (bytes, from, to, columns) -> {
      needsFirstLine = needsFirstLine && !hasSeenALine();
      mayBeWithinALine =
          mayBeWithinALine
              && INPUT.getOrNull(tokenizer) instanceof AbstractCharInputReader input
              && input.i > 0;
      return mayBeWithinALine || needsFirstLine
          ? RecordParser.ODD
          : records.parse(bytes, from, to, columns);
    };
  }

  /** Comes before each line that it is given. */
  void catchUp() {
    mayBeWithinALine = true;
    Optional<String> standIn = others == null ? Optional.empty() : others.takeStandInLine();
    if (standIn.isPresent()) {
      tokenizer.parseLine(standIn.get());
      // Spark takes each line's text out of it, and for an empty line reports what is left there.
      tokenizer.getContext().currentParsedContent();
    }
  }

  private boolean hasSeenALine() {
    return tokenizer.getContext() != null && tokenizer.getContext().currentRecord() > 0;
  }
}
