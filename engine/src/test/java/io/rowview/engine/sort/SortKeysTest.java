package io.rowview.engine.sort;

import static io.rowview.engine.sort.SparkSorts.seqOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/** Computed keys: each is declined, or gives the order or the error of Spark's own sorter. */
class SortKeysTest {
  private static final String COLUMNS =
      "i int, s string, t timestamp, narrow decimal(18, 2), rounded decimal(20, 2), wide decimal(38, 2)";

  private enum Outcome {
    SORTED,
    FAILED,
    DECLINED
  }

  @AfterContainer
  static void stopSpark() {
    SparkSorts.stop();
  }

  @Property(tries = 80, seed = "1", shrinking = ShrinkingMode.OFF)
  void aRandomKeyIsDeclinedOrSortedAsInStock(@ForAll long seed) {
    Statistics.collect(SparkSorts.computeInTask(seed, SortKeysTest::compare));
    Statistics.coverage(share -> share.check(Outcome.SORTED).percentage(percent -> percent > 55));
  }

  @Example
  void takesOrdinaryKeys() {
    for (String key :
        List.of(
            "rounded",
            "rounded * 0.95",
            "-rounded",
            "round(rounded, 1)",
            "coalesce(narrow, 0.25)",
            "coalesce(wide, 0.25)",
            "double(coalesce(rounded, 0.25))",
            "if(rounded > 0.25, rounded, null)",
            "lower(s)",
            "date(t)",
            "i % 7")) {
      assertThat(isDeclined(fields -> RandomKeys.resolve(key, fields))).as(key).isFalse();
    }
    assertThat(isDeclined(fields -> RandomKeys.truncate(10, fields.get(4)))).isFalse();
  }

  @Example
  void declinesKeysWhosePrefixMayContradictTheirValues() {
    for (String key :
        List.of(
            "coalesce(rounded, 0.25)",
            "abs(if(i > 0, rounded, 0.25))",
            "element_at(array(rounded, 0.25), i)")) {
      assertThat(isDeclined(fields -> RandomKeys.resolve(key, fields))).as(key).isTrue();
    }
    assertThat(isDeclined(fields -> new Literal(Decimal.apply("1.5"), new DecimalType(9, 2))))
        .isTrue();
  }

  @Example
  void declinesSuchAKeyBeneathACastThatChangesNothing() {
    assertThat(
            isDeclined(
                fields -> {
                  Expression key = RandomKeys.resolve("coalesce(rounded, 0.25)", fields);
                  return new Cast(key, key.dataType(), scala.Option.empty());
                }))
        .isTrue();
  }

  @Example
  void declinesATransformThatCouldFail() {
    assertThat(isDeclined(fields -> RandomKeys.truncate(0, fields.get(3)))).isTrue();
  }

  @Example
  void changesNothingInSparksPlan() {
    SparkSorts.inTask(
        0,
        unused -> {
          // Evaluating a lambda function stores each element in its variable.
          StructType schema = StructType.fromDDL("i int");
          SortExec sort =
              SparkSorts.sort(
                  schema,
                  fields -> ascending(RandomKeys.resolve("exists(array(i), x -> x > 1)", fields)));
          List<InternalRow> rows = List.of(new GenericInternalRow(new Object[] {7}));
          SparkSorts.sortedByRowview(sort, RandomData.unsafe(schema, rows), new RandomData(0));
          assertThat(
                  sort.sortOrder()
                      .head()
                      .exists(
                          node ->
                              node instanceof NamedLambdaVariable variable
                                  && variable.value().get() != null))
              .isFalse();
        });
  }

  private static boolean isDeclined(Function<List<Attribute>, Expression> key) {
    SortExec sort =
        SparkSorts.sort(StructType.fromDDL(COLUMNS), fields -> ascending(key.apply(fields)));
    return SortKeys.refusalOfOrder(SparkSorts.describe(sort), List.of()).isPresent();
  }

  private static List<SortOrder> ascending(Expression key) {
    return List.of(new SortOrder(key, Ascending$.MODULE$, NullsFirst$.MODULE$, seqOf(List.of())));
  }

  private static Outcome compare(long seed) throws IOException {
    RandomData data = new RandomData(seed);
    Properties session = TaskContext.get().getLocalProperties();
    session.setProperty("spark.sql.legacy.allowNegativeScaleOfDecimal", "true");
    session.setProperty("spark.sql.ansi.enabled", data.oneOf("false", "true"));
    RandomKeys keys = new RandomKeys(data);
    List<InternalRow> rows = RandomData.unsafe(keys.schema, keys.rows(400));
    SortExec sort =
        SparkSorts.sort(
            keys.schema,
            fields -> {
              List<Expression> order = new ArrayList<>(List.of(keys.firstKey(fields)));
              for (int more = data.oneOf(0, 0, 1, 2); more > 0; more--) {
                order.add(keys.laterKey(fields));
              }
              return order.stream().map(key -> SparkSorts.inRandomDirection(key, data)).toList();
            });
    if (SortKeys.refusalOfOrder(SparkSorts.describe(sort), List.of()).isPresent()) {
      return Outcome.DECLINED;
    }
    List<InternalRow> expected;
    try {
      expected = SparkSorts.sorted(sort, rows);
    } catch (RuntimeException failure) {
      assertThatThrownBy(() -> SparkSorts.sortedByRowview(sort, rows, data))
          .isExactlyInstanceOf(failure.getClass())
          .hasMessage(failure.getMessage());
      return Outcome.FAILED;
    }
    assertThat(SparkSorts.sortedByRowview(sort, rows, data).equals(expected))
        .as("%s of %s", sort.sortOrder(), keys.schema.simpleString())
        .isTrue();
    return Outcome.SORTED;
  }
}
