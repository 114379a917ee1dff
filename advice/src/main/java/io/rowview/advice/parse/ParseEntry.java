package io.rowview.advice.parse;

import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.parse.MultiLineFeed;
import io.rowview.matrix.Patch;
import io.rowview.plan.scan.Scans;
import java.io.InputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.csv.CSVHeaderChecker;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** Leads Spark's readers of text to ours, in any task that may use the patch. */
@SuppressWarnings("unchecked") // The advice passes Spark's own arguments and results.
public record ParseEntry(RunningSpark spark) implements ParseGate {
  @Override
  public void beforeCompute(Object rdd) {
    if (Scans.isScanOfText((RDD<?>) rdd)) {
      current().ifPresent(parsing -> parsing.prepare((RDD<?>) rdd));
    }
  }

  @Override
  public Object linesOpened(Object rows, Object hadoop, Object split) {
    return ofNewFile()
        .<Object>flatMap(
            parsing ->
                LineFiles.rowsBehind(
                    rows, (Configuration) hadoop, (PartitionedFile) split, parsing))
        .orElse(rows);
  }

  @Override
  public @Nullable Object parseStream(
      Object stream, Object parser, Object headerChecker, Object schema) {
    if (stream instanceof MultiLineFeed.Replay) {
      return null;
    }
    return ofNewFile()
        .flatMap(
            parsing ->
                new MultiLineFile(
                        (UnivocityParser) parser,
                        (CSVHeaderChecker) headerChecker,
                        (StructType) schema)
                    .rowsOf((InputStream) stream, parsing))
        .orElse(null);
  }

  @Override
  public Object parserMade(Object parser) {
    return current()
        .<Object>flatMap(
            parsing -> ExpressionParser.inPlaceOf((FailureSafeParser<Object>) parser, parsing))
        .orElse(parser);
  }

  @Override
  public Object linesToInferFrom(Object options, Object lines) {
    return current()
        .<Object>flatMap(
            parsing -> CsvInference.of((CSVOptions) options, (Iterator<String>) lines, parsing))
        .orElse(lines);
  }

  @Override
  public Object tokensToInferFrom(Object lines, Object tokens) {
    return lines instanceof CsvInference inference
        ? inference.following((Iterator<String[]>) tokens)
        : tokens;
  }

  @Override
  public Object[] jsonToInferFrom(Object[] arguments) {
    current().ifPresent(parsing -> JsonInference.replaceArguments(arguments, parsing));
    return arguments;
  }

  private Optional<Parsing> ofNewFile() {
    return current().filter(parsing -> !TinyFiles.declines(parsing.task()));
  }

  private Optional<Parsing> current() {
    return spark
        .tasks()
        .current()
        .filter(task -> task.allows(Patch.PARSE))
        .map(task -> new Parsing(task, spark.decoratorsOf(task)));
  }
}
