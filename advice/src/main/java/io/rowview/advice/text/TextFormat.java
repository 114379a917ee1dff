package io.rowview.advice.text;

import io.rowview.advice.spark.OwnFactory;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;

/** One of Spark's text formats. */
class TextFormat implements Format {

  static final String CSV_WRITER = "csv.CsvOutputWriter";
  static final String JSON_WRITER = "json.JsonOutputWriter";

  private final String factoryOwner;
  private final String writer;
  private final Predicate<Shape> printedAsAddress;

  /**
   * Both classes are named from beneath Spark's package of data sources.
   *
   * @param printedAsAddress the nodes of a schema that the writer prints as Java objects without a
   *     text of their own
   */
  TextFormat(String factoryOwner, String writer, Predicate<Shape> printedAsAddress) {
    this.factoryOwner = factoryOwner;
    this.writer = writer;
    this.printedAsAddress = printedAsAddress;
  }

  /** JSON prints a map's keys with {@code toString}. */
  static List<Format> all(Installation installation) {
    return List.of(
        new EncodedTextFormat(
            "json.JsonFileFormat",
            JSON_WRITER,
            node -> node.kind() == Kind.MAP && hasNoText(node.child(0)),
            Patch.JSON,
            SparkJsonFile::new),
        new EncodedTextFormat(
            "csv.CSVFileFormat", CSV_WRITER, node -> false, Patch.CSV, SparkCsvFile::new),
        new TextFormat("text.TextFileFormat", "text.TextOutputWriter", node -> false),
        new XmlFormat(installation.refusalOf(Feature.XML_FILES)));
  }

  static boolean hasNoText(Shape node) {
    return node.kind() == Kind.MAP || node.isBinary();
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return OwnFactory.isDeclaredIn(factoryOwner, factory);
  }

  @Override
  public boolean isWrittenBy(OutputWriter candidate) {
    return candidate.getClass().getName().equals(SparkAdvice.DATASOURCES + writer);
  }

  @Override
  public Optional<FileStream> streamOf(Task task, OutputWriter opened) {
    return TextStreams.beneath(task, opened).map(TextStream::tappable);
  }

  @Override
  public Optional<String> unstableValues(Shape data) {
    return data.has(printedAsAddress)
        ? Optional.of("Spark may print a binary or a map as its address")
        : Optional.empty();
  }
}
