package io.rowview.advice.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.write.statistics.Statistic;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.engine.write.statistics.TaskStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

class AggregatesTest {
  private static final StructType SCHEMA =
      StructType.fromDDL(
          """
          id int, text string, point struct<x: double, inner: struct<amount: decimal(25, 3)>>, \
          bytes binary, folded string collate utf8_lcase, list array<int>""");
  private static final List<Attribute> COLUMNS = Catalyst.fieldsOf(SCHEMA);
  private static final Expression ID = COLUMNS.get(0);
  private static final Expression X = Catalyst.field(COLUMNS.get(2), 0);
  private static final Expression AMOUNT = Catalyst.field(Catalyst.field(COLUMNS.get(2), 1), 0);

  /** It keeps what the engine has gathered of one file. */
  private record Recorder(List<Statistic> statistics, List<Object> values)
      implements StatisticsTracker {
    @Override
    public void record(String path, List<Object> gathered) {
      values.addAll(gathered);
    }

    @Override
    public List<Object> recorded(String path) {
      return values;
    }

    @Override
    public StatisticsTracker twinFor(String path) {
      return fail("the task is not verified");
    }

    @Override
    public void show(String path, InternalRow row) {
      fail("no row is needed");
    }
  }

  @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
  void eachSlotsStatisticIsWhatSparksFunctionLeavesThere(@ForAll long seed) {
    List<DeclarativeAggregate> functions =
        new ArrayList<>(List.of(countOf(new Literal(1, DataTypes.IntegerType))));
    for (Expression field : List.of(ID, COLUMNS.get(1), X, AMOUNT)) {
      functions.addAll(List.of(new Min(field), new Max(field), sumOfCase(new IsNull(field), 1, 0)));
    }
    RandomData data = new RandomData(seed);
    StructType schema = new StructType(Arrays.copyOf(SCHEMA.fields(), 3));
    List<InternalRow> rows = data.rows(schema, data.oneOf(1, 80, 80));

    Aggregates aggregates = new Aggregates(List.copyOf(functions), COLUMNS);

    assertThat(aggregates.unknown()).isEmpty();
    assertThat(aggregates.slots()).hasSameSizeAs(functions);
    InternalRow buffer = bufferBySpark(functions, rows);
    assertThat(gathered(aggregates, schema, rows))
        .isEqualTo(
            aggregates.slots().stream()
                .map(slot -> buffer.get(slot.ordinal(), slot.type()))
                .toList());
  }

  @Example
  void findsTheFunctionsOfAnExpressionInTheirOrder() {
    Expression statistics =
        new And(
            new IsNull(new Max(AMOUNT).toAggregateExpression()),
            new IsNull(sumOfCase(new IsNull(COLUMNS.get(5)), 1, 0).toAggregateExpression()));

    assertThat(Aggregates.in(statistics, COLUMNS).slots())
        .containsExactly(
            new Aggregates.Slot(
                new Statistic(Statistic.Measure.MAX, List.of(2, 1, 0)), 0, AMOUNT.dataType()),
            new Aggregates.Slot(
                new Statistic(Statistic.Measure.NULLS, List.of(5)), 1, DataTypes.LongType));
  }

  @Example
  void namesAnUnknownFunctionAndSkipsAllItsSlots() {
    Aggregates aggregates = new Aggregates(List.of(new Average(ID), new Min(ID)), COLUMNS);

    assertThat(aggregates.unknown()).contains("avg of type double");
    assertThat(aggregates.slots()).map(Aggregates.Slot::ordinal).containsExactly(2);
  }

  @Example
  void knowsNoFunctionThatOnlyResemblesOneOfDeltas() {
    List<AggregateFunction> functions =
        List.of(
            countOf(ID),
            countOf(new Literal(null, DataTypes.IntegerType)),
            countOf(new Literal(1, DataTypes.IntegerType), ID),
            new Min(new Length(COLUMNS.get(1))),
            new Min(COLUMNS.get(3)),
            new Max(COLUMNS.get(4)),
            new Max(COLUMNS.get(5)),
            new Sum(ID),
            sumOfCase(new IsNull(ID), 0, 1),
            sumOfCase(new IsNull(ID), 2, 0),
            sumOfCase(new IsNull(ID), 1, 1),
            sumOfCase(new IsNotNull(ID), 1, 0),
            sumOfCase(new IsNull(new Length(COLUMNS.get(1))), 1, 0),
            new Sum(new CaseWhen(branch(new IsNull(ID), 1), Option.empty())));

    assertThat(functions)
        .allSatisfy(
            function -> {
              Aggregates aggregates = new Aggregates(List.of(function), COLUMNS);
              assertThat(aggregates.slots()).isEmpty();
              assertThat(aggregates.unknown()).isPresent();
            });
  }

  private static List<Object> gathered(
      Aggregates aggregates, StructType schema, List<InternalRow> rows) {
    Recorder recorder =
        new Recorder(
            aggregates.slots().stream().map(Aggregates.Slot::statistic).toList(),
            new ArrayList<>());
    InTask.run(
        () -> {
          TaskStatistics statistics =
              new TaskStatistics(InTask.task(), Shape.of(schema).orElseThrow(), List.of(recorder));
          FileSink file = statistics.begin("file").apply(new FakeFile(schema));
          Batches.feedAtOnce(schema, rows, file);
          file.close();
          statistics.end("file");
        });
    return recorder.values();
  }

  /** Delta's tracker lays its buffer out, and updates it, in this way. */
  private static InternalRow bufferBySpark(
      List<DeclarativeAggregate> functions, List<InternalRow> rows) {
    List<Attribute> input = new ArrayList<>();
    List<Expression> initial = new ArrayList<>();
    List<Expression> updates = new ArrayList<>();
    for (DeclarativeAggregate function : functions) {
      input.addAll(Seqs.toList(function.aggBufferAttributes(), Attribute.class));
      initial.addAll(Seqs.toList(function.initialValues(), Expression.class));
      updates.addAll(Seqs.toList(function.updateExpressions(), Expression.class));
    }
    input.addAll(COLUMNS);
    List<Expression> bound = updates.stream().map(each -> Expressions.bind(each, input)).toList();
    InternalRow buffer = valuesOf(initial, InternalRow.empty());
    for (InternalRow row : rows) {
      buffer = valuesOf(bound, new JoinedRow(buffer, row));
    }
    return buffer;
  }

  private static InternalRow valuesOf(List<Expression> expressions, InternalRow row) {
    return Catalyst.row(expressions.stream().map(each -> each.eval(row)).toArray());
  }

  private static Count countOf(Expression... children) {
    return new Count(Catalyst.seq(List.of(children)));
  }

  private static Sum sumOfCase(Expression test, int then, int otherwise) {
    return new Sum(
        new CaseWhen(
            branch(test, then), Option.apply(new Literal(otherwise, DataTypes.IntegerType))));
  }

  private static Seq<Tuple2<Expression, Expression>> branch(Expression test, int then) {
    return Catalyst.seq(List.of(new Tuple2<>(test, new Literal(then, DataTypes.IntegerType))));
  }
}
