package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.Unlisted;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.ColumnMapping.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Proves that a stage only passes the columns of batches through. An executor has no plan, so one
 * is guessed from the stage's code, and accepted only if Spark generates the very same code for it.
 * A wrong guess, or a change in Spark, can cost a decline but never a skipped filter.
 */
final class PassThroughProof {
  /** The nodes that turn batches into rows, by the prefix of their variables. */
  static final Map<String, String> CONVERTERS =
      Map.of(
          "columnartorow",
          ColumnarToRowExec.class.getName(),
          "cometcolumnartorow",
          "org.apache.spark.sql.comet.CometColumnarToRowExec");

  private static final Pattern CONVERTER = Pattern.compile("void (\\w+)_nextBatch_0\\(");
  private static final Pattern VECTOR =
      Pattern.compile("= \\(([\\w.$]+)\\) \\S+\\.column\\(\\d+\\);");
  private static final Pattern NULLABLE =
      Pattern.compile("torow_value_(\\d+) = \\w+_isNull_\\d+ \\?");
  private static final Pattern ROW_BUFFER = Pattern.compile("UnsafeRowWriter\\(\\d+, (\\d+)\\)");
  private static final Pattern USE = Pattern.compile("(?:torow_value|project_expr)_(\\d+)");
  private static final int MOST_REMEMBERED = 64;

  private record Claim(String source, StructType schema) {}

  private static final Map<Claim, Optional<ColumnMapping>> VERDICTS = new ConcurrentHashMap<>();

  private PassThroughProof() {}

  static Optional<ColumnMapping> of(GeneratedStage stage, StructType schema) {
    List<Object> references = stage.references();
    if (references.size() != 2 || !references.stream().allMatch(SQLMetric.class::isInstance)) {
      return Optional.empty();
    }
    if (VERDICTS.size() > MOST_REMEMBERED) {
      VERDICTS.clear();
    }
    return VERDICTS.computeIfAbsent(new Claim(stage.source(), schema), PassThroughProof::prove);
  }

  private static Optional<ColumnMapping> prove(Claim claim) {
    Matcher converter = CONVERTER.matcher(claim.source());
    String converterClass = converter.find() ? CONVERTERS.get(converter.group(1)) : null;
    if (converterClass == null) {
      return Optional.empty();
    }
    return attempt(claim, converterClass, false).or(() -> attempt(claim, converterClass, true));
  }

  private static Optional<ColumnMapping> attempt(
      Claim claim, String converterClass, boolean projects) {
    try {
      return test(claim, converterClass, projects);
    } catch (Exception | LinkageError | AssertionError wrongGuess) {
      return Optional.empty();
    }
  }

  private static Optional<ColumnMapping> test(Claim claim, String converterClass, boolean projects)
      throws ClassNotFoundException {
    String source = claim.source();
    StructField[] fields = claim.schema().fields();
    List<String> vectors = groups(VECTOR, source);
    List<Integer> columns =
        projects ? usedColumns(source) : IntStream.range(0, vectors.size()).boxed().toList();
    if (columns.size() != fields.length) {
      return Optional.empty();
    }
    List<String> nullable = groups(NULLABLE, source);
    List<Attribute> input = new ArrayList<>();
    long droppedStrings = droppedVariableColumns(source, fields, columns);
    for (int column = 0; column < vectors.size(); column++) {
      int field = columns.indexOf(column);
      if (field >= 0) {
        input.add(attribute(fields[field].dataType(), nullable.contains(String.valueOf(column))));
      } else if (droppedStrings > 0) {
        droppedStrings--;
        input.add(attribute(DataTypes.StringType, true));
      } else {
        input.add(attribute(DataTypes.IntegerType, true));
      }
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    SparkPlan leaf = Regenerator.leaf(input, Option.apply(Seqs.of(vectors)));
    SparkPlan converter =
        (SparkPlan) Unlisted.construct(Class.forName(converterClass, true, loader), leaf);
    SQLMetric unused = new SQLMetric("sum", 0);
    Regenerator.setMetrics(
        converter,
        new scala.collection.immutable.Map.Map2<>(
            "numOutputRows", unused, "numInputBatches", unused));
    List<SparkPlan> nodes = new ArrayList<>(List.of(converter));
    if (projects) {
      nodes.add(0, PlanNodes.project(columns.stream().map(input::get).toList(), converter));
    }
    boolean typesAgree =
        IntStream.range(0, fields.length)
            .allMatch(i -> input.get(columns.get(i)).dataType().equals(fields[i].dataType()));
    if (!typesAgree
        || !Regenerator.lines(Regenerator.generate(nodes, source))
            .equals(Regenerator.lines(source))) {
      return Optional.empty();
    }
    return Optional.of(
        new ColumnMapping(
            columns.stream().map(c -> new Origin(c, input.get(c).nullable(), false)).toList()));
  }

  /** A dropped column leaves one trace: 32 bytes in an unused row buffer, if its length varies. */
  private static long droppedVariableColumns(
      String source, StructField[] fields, List<Integer> columns) {
    long used =
        columns.stream()
            .distinct()
            .filter(column -> !UnsafeRow.isFixedLength(fields[columns.indexOf(column)].dataType()))
            .count();
    return Long.parseLong(groups(ROW_BUFFER, source).get(0)) / 32 - used;
  }

  /** The row writer is reset, and then given each field's variable once, in order. */
  private static List<Integer> usedColumns(String source) {
    int start = source.indexOf(".reset();");
    return groups(USE, source.substring(start, source.indexOf("append(", start))).stream()
        .map(Integer::valueOf)
        .toList();
  }

  private static List<String> groups(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static Attribute attribute(DataType type, boolean nullable) {
    return DataTypeUtils.toAttribute(new StructField("c", type, nullable, Metadata.empty()));
  }
}
