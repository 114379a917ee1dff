package io.rowview.plan.rdd;

import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.MappedRows;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ProjectEvaluatorFactory;
import org.apache.spark.sql.execution.ProjectExec;

/** A projection without generated code: what it computes, and from which fields. */
@Serves(Patch.VIEWS)
public record ProjectOperator(List<Expression> fields, List<Attribute> input) {
  private static final HostField PROJECT_LIST =
      HostField.of(ProjectEvaluatorFactory.class, "projectList");
  private static final HostField INPUT = HostField.of(ProjectEvaluatorFactory.class, "childOutput");

  /** Nothing unless the RDD is such a projection's, and its rows are not kept for others. */
  public static Optional<ProjectOperator> of(RDD<?> rdd) {
    return Closures.capturedBy(rdd, ProjectExec.class, ProjectEvaluatorFactory.class)
        .map(
            factory ->
                new ProjectOperator(
                    Seqs.toList(PROJECT_LIST.get(factory), Expression.class).stream()
                        .map(field -> field instanceof Alias alias ? alias.child() : field)
                        .toList(),
                    Seqs.toList(INPUT.get(factory), Attribute.class)));
  }

  /** Nothing unless all that it does is to turn the empty strings of some fields into nulls. */
  public Optional<OperatorRows.Shortcut> shortcut(Task task) {
    List<ColumnMapping.Origin> origins = new ArrayList<>();
    for (int i = 0; i < fields.size() && fields.size() == input.size(); i++) {
      boolean converts = fields.get(i).getClass() == Empty2Null.class;
      Expression read = converts ? ((Empty2Null) fields.get(i)).child() : fields.get(i);
      if (read instanceof AttributeReference field
          && field.exprId().equals(input.get(i).exprId())) {
        origins.add(new ColumnMapping.Origin(i, input.get(i).nullable(), converts));
      }
    }
    return origins.size() == fields.size()
            && origins.stream().anyMatch(ColumnMapping.Origin::emptyIsNull)
            && task.mayUse(Feature.STRING_PARTITIONS)
        ? Optional.of((request, operator) -> beneath(request, operator, origins))
        : Optional.empty();
  }

  private static Optional<ReadRequest> beneath(
      ReadRequest request,
      UnaryOperator<InternalRow> operator,
      List<ColumnMapping.Origin> origins) {
    Shape row = request.row();
    if (origins.stream()
        .anyMatch(origin -> origin.emptyIsNull() && !row.child(origin.column()).nullable())) {
      return Optional.empty();
    }
    return Optional.of(
        request.beneath(
            request.schema(),
            new MappedRows(row, new ColumnMapping(origins), origins.size(), request.sink()),
            request.stockRows().map(consumer -> built -> consumer.accept(operator.apply(built)))));
  }
}
