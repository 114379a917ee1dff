package io.rowview.plan.stage;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.ColumnMapping.Origin;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Finds a sort whose rows go straight to the writer, and what lies beneath it. */
final class TopSort {
  /** The numbers of the sort's metrics, and of comments, depend on what lies beneath the sort. */
  private static final Pattern NUMBERED = Pattern.compile("references\\[[1-9]\\d*]|/\\*\\w+\\*/");

  /** The nodes that turn batches into rows. */
  private static final Set<String> CONVERTERS =
      Set.of(
          ColumnarToRowExec.class.getName(), "org.apache.spark.sql.comet.CometColumnarToRowExec");

  /** The node that reads a stage's input, and how the sort's rows are made of that node's. */
  record ColumnChoice(ColumnMapping mapping, SparkPlan node, List<ProjectExec> projections) {
    /** The unsafe rows that Spark's own projections make of that node's, without the mapping. */
    UnaryOperator<InternalRow> bySpark() {
      if (projections.isEmpty() && isOfBatches()) {
        return projection(List.copyOf(PlanNodes.output(node)), node)::apply;
      }
      UnaryOperator<InternalRow> chain = row -> row;
      for (ProjectExec project : projections) {
        UnsafeProjection step = projection(PlanNodes.expressions(project), project.child());
        UnaryOperator<InternalRow> above = chain;
        chain = row -> above.apply(step.apply(row));
      }
      return chain;
    }

    /** Like a stage's code, it does not look for a null where the plan allows none. */
    private static UnsafeProjection projection(List<Expression> fields, SparkPlan child) {
      List<Attribute> input = PlanNodes.output(child);
      return Expressions.projection(
          fields.stream().map(field -> Expressions.bind(field, input)).toList());
    }

    StructType inputSchema() {
      return Expressions.schemaOf(PlanNodes.output(node));
    }

    boolean isOfBatches() {
      return CONVERTERS.contains(node.getClass().getName());
    }

    /** Whether it only hands on the rows of the stage's input. */
    boolean isOfInput() {
      return node.getClass() == InputAdapter.class;
    }

    /** Whether it counts and copies the rows of another query's RDD. */
    boolean isOfRdd() {
      return node.getClass() == RDDScanExec.class;
    }
  }

  private TopSort() {}

  /**
   * A sort hands itself to its code, with its plan. That says nothing of what lies above it, so the
   * stage's main method must also be the one that Spark generates for this sort alone.
   */
  static Optional<SortExec> of(GeneratedStage stage, Task task) {
    List<Object> references = stage.references();
    if (references.isEmpty()
        || !(references.get(0) instanceof SortExec sort)
        || sort.getClass() != SortExec.class) {
      return Optional.empty();
    }
    try {
      SortExec alone = sort.withNewChildInternal(Regenerator.leaf(PlanNodes.output(sort)));
      Regenerator.copyMetrics(sort, alone);
      String source = stage.source();
      return mainMethod(source).equals(mainMethod(Regenerator.generate(alone, source)))
          ? Optional.of(sort)
          : Optional.empty();
    } catch (RuntimeException | LinkageError | AssertionError unlike) {
      task.declined(
          Patch.GROUP,
          Reason.UNKNOWN_BUILD,
          "the code of the sort cannot be generated again: " + unlike);
      return Optional.empty();
    }
  }

  /** Nothing if anything but a choice of columns lies between the sort and its stage's input. */
  static Optional<ColumnChoice> choiceBeneath(SortExec sort, StructType schema, Task task) {
    List<Expression> fields = new ArrayList<>(PlanNodes.output(sort));
    boolean[] emptyIsNull = new boolean[fields.size()];
    List<ProjectExec> projections = new ArrayList<>();
    SparkPlan node = sort.child();
    for (;
        node instanceof ProjectExec project && node.getClass() == ProjectExec.class;
        node = project.child()) {
      projections.add(project);
      List<Attribute> names = PlanNodes.output(project);
      List<Expression> list = PlanNodes.expressions(project);
      for (int i = 0; i < fields.size(); i++) {
        Expression field = list.get(Expressions.ordinalOf((Attribute) fields.get(i), names));
        field = field instanceof Alias alias ? alias.child() : field;
        if (field instanceof Empty2Null empty
            && field.getClass() == Empty2Null.class
            && task.mayUse(Feature.STRING_PARTITIONS)) {
          emptyIsNull[i] = true;
          field = empty.child();
        }
        if (!(field instanceof Attribute)) {
          return Optional.empty();
        }
        fields.set(i, field);
      }
    }

    if (!CONVERTERS.contains(node.getClass().getName())
        && node.getClass() != InputAdapter.class
        && node.getClass() != RDDScanExec.class) {
      return Optional.empty();
    }
    List<Attribute> columns;
    try {
      columns = PlanNodes.output(node);
    } catch (RuntimeException onlyOnTheDriver) {
      // A node of any library may lie beneath, and its fields need not have come with the task.
      return Optional.empty();
    }
    List<Origin> origins = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      int column = Expressions.ordinalOf((Attribute) fields.get(i), columns);
      Attribute source = columns.get(column);
      if (!DataType.equalsStructurally(source.dataType(), schema.fields()[i].dataType(), false)) {
        return Optional.empty();
      }
      origins.add(new Origin(column, source.nullable(), emptyIsNull[i]));
    }
    return Optional.of(new ColumnChoice(new ColumnMapping(origins), node, projections));
  }

  private static List<String> mainMethod(String source) {
    int start = source.indexOf("protected void processNext()");
    int end = source.indexOf('{', start);
    for (int depth = 1; depth > 0; ) {
      char next = source.charAt(++end);
      depth += next == '{' ? 1 : next == '}' ? -1 : 0;
    }
    return Regenerator.lines(NUMBERED.matcher(source.substring(start, end)).replaceAll(""));
  }
}
