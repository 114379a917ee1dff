package io.rowview.advice.delta;

import io.rowview.advice.delta.version.DeltaGeneration;
import io.rowview.engine.column.NestedField;
import io.rowview.engine.column.Shape;
import io.rowview.engine.source.ReadRequest;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** The constraints that Delta's operator checks of each row. */
@Serves(Patch.DELTA)
final class Constraints {
  private static final String PACKAGE = DeltaAdvice.PACKAGE + "constraints.";
  private static final HostMethod OPERATOR =
      HostMethod.of(PACKAGE + "DeltaInvariantCheckerExec", "doExecute");
  private static final HostField CHILD = HostField.of(PACKAGE + "CheckDeltaInvariant", "child");
  private static final HostField CONSTRAINT =
      HostField.of(PACKAGE + "CheckDeltaInvariant", "constraint");

  /** The paths of the fields that may not be null, if there is no other constraint. */
  private final Optional<List<List<Integer>>> required;

  private Constraints(List<Expression> checks, List<Attribute> input) {
    List<List<Integer>> paths =
        checks.stream()
            .filter(
                check ->
                    check.getClass() == CHILD.owner()
                        && CONSTRAINT
                            .get(check)
                            .getClass()
                            .getName()
                            .equals(PACKAGE + "Constraints$NotNull"))
            .flatMap(check -> FieldPaths.of((Expression) CHILD.get(check), input).stream())
            .toList();
    required = paths.size() == checks.size() ? Optional.of(paths) : Optional.empty();
  }

  /** Nothing unless the RDD is that operator's. */
  static Optional<Constraints> of(DeltaGeneration delta, RDD<?> rdd) {
    return Closures.ofOperator(rdd, OPERATOR.owner())
        .map(function -> new Constraints(delta.checksOf(function), delta.inputOf(function)));
  }

  /** Under {@code verify}, Delta also checks each row that the null flags have let through. */
  Optional<ReadRequest> beneath(ReadRequest request, UnaryOperator<InternalRow> check) {
    Shape row = request.row();
    return Optional.of(
        request.beneath(
            request.schema(),
            new CheckedRows(
                check,
                required.map(
                    paths -> paths.stream().map(path -> new NestedField(row, path)).toList()),
                request.sink()),
            request
                .stockRows()
                .map(
                    consumer ->
                        required.isPresent()
                            ? built -> consumer.accept(check.apply(built))
                            : consumer)));
  }
}
