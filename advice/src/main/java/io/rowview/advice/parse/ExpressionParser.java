package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.parse.ParsedColumns;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.TextRecord;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.catalyst.util.PermissiveMode$;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import scala.collection.Iterator;
import scala.collection.Iterator$;

/**
 * The parser of one {@code from_json} or {@code from_csv}. Its rows are copies in the classes of
 * Spark's own, since a caller may keep them, and may put them in one set with the rows of odd
 * records.
 */
final class ExpressionParser extends FailureSafeParser<Object> {
  private final FailureSafeParser<Object> stock;
  private final SparkParser parser;
  private final ParsedColumns columns;

  private final Argument argument = new Argument();
  private final Thread owner = Thread.currentThread();

  private ExpressionParser(
      FailureSafeParser<Object> stock, SparkParser parser, ParsedColumns columns) {
    super(null, PermissiveMode$.MODULE$, new StructType(), "");
    this.stock = stock;
    this.parser = parser;
    this.columns = columns;
  }

  static Optional<ExpressionParser> inPlaceOf(FailureSafeParser<Object> stock, Parsing parsing) {
    return SparkParser.within(stock, false)
        .flatMap(
            parser ->
                RecordLayouts.columnsFor(stock, parser, parsing)
                    .map(columns -> new ExpressionParser(stock, parser, columns)));
  }

  @Override
  public Iterator<InternalRow> parse(Object input) {
    if (Thread.currentThread() != owner) {
      return stock.parse(input);
    }
    argument.set(input);
    columns.dropTakenRows();
    if (columns.add(argument) != ParsedColumns.Outcome.ADDED) {
      return argument.parseBySpark();
    }
    return Iterator$.MODULE$.single(columns.lastRow().copy());
  }

  private final class Argument extends TextRecord {
    private Object input = "";

    void set(Object text) {
      input = text;
      from = 0;
      if (text instanceof UTF8String string && string.getBaseObject() instanceof byte[] shared) {
        bytes = shared;
        from = (int) (string.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
        to = from + string.numBytes();
      } else {
        bytes = bytesOf(text);
        to = bytes.length;
      }
    }

    @Override
    public Iterator<InternalRow> parseBySpark() {
      parser.catchUp();
      return stock.parse(input);
    }

    /** One that is too long to be parsed here is not copied. An empty one is odd too. */
    private byte[] bytesOf(Object text) {
      if (text instanceof UTF8String string) {
        return string.numBytes() > RecordParser.LONGEST_RECORD ? new byte[0] : string.getBytes();
      }
      String string = (String) text;
      return string.length() > RecordParser.LONGEST_RECORD ? new byte[0] : string.getBytes(UTF_8);
    }
  }
}
