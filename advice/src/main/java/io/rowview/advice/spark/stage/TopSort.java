package io.rowview.advice.spark.stage;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.ColumnMapping.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Finds a sort whose rows go straight to the writer, and what lies beneath it. */
final class TopSort {
  private static final Pattern REFERENCE = Pattern.compile("references\\[[1-9]\\d*]");

  /** Batches, and the node that would have made rows of them. */
  record Batches(ColumnMapping mapping, SparkPlan converter) {}

  private TopSort() {}

  /**
   * A sort hands itself to its code, with its plan. That says nothing of what lies above it, so the
   * stage's main method must also be the one that Spark generates for this sort alone.
   */
  static Optional<SortExec> of(GeneratedStage stage) {
    List<Object> references = stage.references();
    if (references.isEmpty()
        || !(references.get(0) instanceof SortExec sort)
        || sort.getClass() != SortExec.class) {
      return Optional.empty();
    }
    try {
      SparkPlan alone =
          sort.withNewChildInternal(Regenerator.leaf(PlanNodes.output(sort), Option.empty()));
      Regenerator.setMetrics(alone, sort.metrics());
      String source = stage.source();
      return mainMethod(source).equals(mainMethod(Regenerator.generate(List.of(alone), source)))
          ? Optional.of(sort)
          : Optional.empty();
    } catch (RuntimeException | LinkageError | AssertionError unlike) {
      return Optional.empty();
    }
  }

  /** The batches beneath a sort, if only a choice of columns lies between. */
  static Optional<Batches> batchesBeneath(SortExec sort, StructType schema) {
    List<Expression> fields = new ArrayList<>(PlanNodes.output(sort));
    boolean[] emptyIsNull = new boolean[fields.size()];
    SparkPlan node = sort.child();
    for (;
        node instanceof ProjectExec project && node.getClass() == ProjectExec.class;
        node = project.child()) {
      List<Attribute> names = PlanNodes.output(project);
      List<Expression> list = PlanNodes.expressions(project);
      for (int i = 0; i < fields.size(); i++) {
        Expression field = list.get(Expressions.ordinalOf((Attribute) fields.get(i), names));
        field = field instanceof Alias alias ? alias.child() : field;
        if (field instanceof Empty2Null empty && field.getClass() == Empty2Null.class) {
          emptyIsNull[i] = true;
          field = empty.child();
        }
        if (!(field instanceof Attribute)) {
          return Optional.empty();
        }
        fields.set(i, field);
      }
    }
    if (!PassThroughProof.CONVERTERS.containsValue(node.getClass().getName())) {
      return Optional.empty();
    }
    List<Attribute> columns = PlanNodes.output(node);
    List<Origin> origins = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      int column = Expressions.ordinalOf((Attribute) fields.get(i), columns);
      Attribute source = columns.get(column);
      if (!DataType.equalsStructurally(source.dataType(), schema.fields()[i].dataType(), false)) {
        return Optional.empty();
      }
      origins.add(new Origin(column, source.nullable(), emptyIsNull[i]));
    }
    return Optional.of(new Batches(new ColumnMapping(origins), node));
  }

  /** The numbers of the sort's metrics depend on what lies beneath it, and are left out. */
  private static List<String> mainMethod(String source) {
    int start = source.indexOf("protected void processNext()");
    int end = source.indexOf('{', start);
    for (int depth = 1; depth > 0; ) {
      char next = source.charAt(++end);
      depth += next == '{' ? 1 : next == '}' ? -1 : 0;
    }
    return Regenerator.lines(REFERENCE.matcher(source.substring(start, end)).replaceAll(""));
  }
}
