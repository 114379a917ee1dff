package io.rowview.plan.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.testing.Catalyst;
import io.rowview.plan.rdd.ProjectOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.FilterEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class ScanOperatorsTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("id int not null, text string, point struct<x: int>, other int");
  private static final RowRecipe.Source COMPUTED = new RowRecipe.Computed();

  private final List<Attribute> fields = Catalyst.fieldsOf(SCHEMA);

  @Test
  void passesEveryFieldOfABareScanAndNeedsNone() {
    ScanOperators operators = new ScanOperators(SCHEMA, Optional.empty(), Optional.empty());

    assertThat(operators.isBare()).isTrue();
    assertThat(operators.recipe().fields())
        .containsExactly(passed(0), passed(1), passed(2), passed(3));
    assertNeeds(operators);
  }

  @Test
  void passesTheFieldsThatAProjectionOnlyChooses() {
    ScanOperators operators = projecting(fields, fields.get(3), fields.get(0), fields.get(3));

    assertThat(operators.isBare()).isFalse();
    assertThat(operators.recipe().fields()).containsExactly(passed(3), passed(0), passed(3));
    assertNeeds(operators);
  }

  @Test
  void needsTheFieldsOfComputedColumns() {
    ScanOperators operators =
        projecting(
            fields,
            fields.get(1),
            new GreaterThan(Catalyst.field(fields.get(2), 0), fields.get(3)));

    assertThat(operators.recipe().fields()).containsExactly(passed(1), COMPUTED);
    assertNeeds(operators, 2, 3);
  }

  @Test
  void needsTheFieldsOfAFilter() {
    FilterEvaluatorFactory filter =
        new FilterEvaluatorFactory(
            new IsNotNull(fields.get(1)), Catalyst.seq(fields), new SQLMetric("sum", 0));
    ScanOperators operators = new ScanOperators(SCHEMA, Optional.empty(), Optional.of(filter));

    assertThat(operators.isBare()).isFalse();
    assertThat(operators.recipe().fields()).doesNotContain(COMPUTED);
    assertNeeds(operators, 1);
  }

  /** Spark's projection then writes it without a check for a null. */
  @Test
  void leavesAFieldThatAFilterHasMadeRequiredToTheProjection() {
    List<Attribute> filtered = new ArrayList<>(fields);
    filtered.set(1, fields.get(1).withNullability(false));
    ScanOperators operators = projecting(filtered, filtered.get(0), filtered.get(1));

    assertThat(operators.recipe().fields()).containsExactly(passed(0), COMPUTED);
    assertNeeds(operators, 1);
  }

  private static void assertNeeds(ScanOperators operators, Integer... ordinals) {
    assertThat(operators.narrowing().needed()).containsExactlyInAnyOrder(ordinals);
    assertThat(operators.narrowing().lookedAt().get()).containsExactlyInAnyOrder(ordinals);
  }

  private static ScanOperators projecting(List<Attribute> input, Expression... output) {
    return new ScanOperators(
        SCHEMA, Optional.of(new ProjectOperator(List.of(output), input)), Optional.empty());
  }

  private static RowRecipe.Source passed(int ordinal) {
    return new RowRecipe.Passed(ordinal, SCHEMA.fields()[ordinal].nullable(), false);
  }
}
