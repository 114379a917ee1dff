package io.rowview.engine.shuffle;

import static io.rowview.engine.shuffle.PartitionIds.ASK_SPARK;
import static io.rowview.engine.testing.Catalyst.row;
import static io.rowview.engine.testing.Catalyst.seq;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionIdsTest {
  private static final StructType PLAIN =
      StructType.fromDDL(
          "a boolean, b tinyint, c smallint, d int, e bigint, f string, g binary, h date,"
              + " i timestamp, j decimal(7, 2), k decimal(18, 0), l interval year to month");

  @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
  void hashesAsSparkDoes(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<Expression> keys = someFields(data);
    int partitions = data.oneOf(1, 2, 200, 201, 10_000, 1 << 24);
    UnsafeProjection spark =
        Expressions.projection(
            List.of(new HashPartitioning(seq(keys), partitions).partitionIdExpression()));
    List<InternalRow> rows = RandomData.unsafe(PLAIN, data.rows(PLAIN, 150));

    assertThat(idsOf(HashIds.of(keys, PLAIN.length(), partitions), rows))
        .isEqualTo(rows.stream().mapToInt(row -> spark.apply(row).getInt(0)).toArray());
  }

  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void placesARowInSparksRangeOrAsksSpark(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<Expression> keys = someFields(data);
    List<SortOrder> order = keys.stream().map(key -> anyOrder(key, data)).toList();
    BaseOrdering ordering = Expressions.ordering(order);
    List<InternalRow> rows = RandomData.unsafe(PLAIN, data.rows(PLAIN, 150));
    List<InternalRow> chosen = new ArrayList<>(rows.subList(0, data.oneOf(0, 1, 2, 7, 33)));
    chosen.sort(ordering);
    UnsafeProjection keyOf = Expressions.projection(keys);
    List<UnsafeRow> bounds = chosen.stream().map(row -> keyOf.apply(row).copy()).toList();
    ToIntFunction<InternalRow> spark =
        row -> (int) chosen.stream().filter(bound -> ordering.compare(row, bound) > 0).count();

    int[] ids = idsOf(RangeIds.of(order, PLAIN.length(), bounds), rows);

    for (int i = 0; i < ids.length; i++) {
      assertThat(ids[i]).as("%s", order).isIn(ASK_SPARK, spark.applyAsInt(rows.get(i)));
    }
  }

  @Test
  void asksSparkOnlyAboutARowThatTiesWithABound() {
    StructType schema = StructType.fromDDL("n bigint");
    SortOrder order =
        new SortOrder(field(schema, 0), Ascending$.MODULE$, NullsFirst$.MODULE$, seq(List.of()));
    List<UnsafeRow> bounds =
        RandomData.unsafe(schema, List.of(row(-5L), row(9L))).stream()
            .map(UnsafeRow.class::cast)
            .toList();
    List<InternalRow> rows = List.of(row(-6L), row(-5L), row(0L), row(10L), row((Object) null));

    assertThat(idsOf(RangeIds.of(List.of(order), 1, bounds), RandomData.unsafe(schema, rows)))
        .containsExactly(0, ASK_SPARK, 1, 2, ASK_SPARK);
  }

  @Test
  void remembersWhatSparkHasAnsweredForAValueButNotForANull() {
    StructType schema = StructType.fromDDL("day date");
    PartitionIds remembered = RememberedIds.of(field(schema, 0), 1);
    List<InternalRow> rows =
        RandomData.unsafe(schema, List.of(row(7), row(0), row((Object) null), row(7), row(8)));
    RowBlock block = new RowBlock(1);
    rows.forEach(row -> block.add((UnsafeRow) row));

    remembered.learn(block, 0, 3);
    remembered.learn(block, 2, 4);
    assertThat(idsOf(remembered, rows)).containsExactly(3, ASK_SPARK, ASK_SPARK, 3, ASK_SPARK);
    remembered.learn(block, 1, 5);
    assertThat(idsOf(remembered, rows)).containsExactly(3, 5, ASK_SPARK, 3, ASK_SPARK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"float", "double", "decimal(19)", "array<int>", "string collate utf8_lcase"})
  void leavesToSparkAKeyWhoseHashIsNotThatOfItsBytes(String type) {
    Expression key = field(StructType.fromDDL("k " + type), 0);

    assertThat(HashIds.of(List.of(key), 1, 5)).isSameAs(PartitionIds.NONE);
  }

  @Test
  void leavesToSparkANullWhereThePlanAllowsNone() {
    Expression key = field(StructType.fromDDL("k int not null"), 0);
    List<InternalRow> rows =
        RandomData.unsafe(StructType.fromDDL("k int"), List.of(row(1), row((Object) null)));

    assertThat(idsOf(HashIds.of(List.of(key), 1, 5), rows)).containsOnly(ASK_SPARK);
  }

  private static int[] idsOf(PartitionIds finder, List<InternalRow> rows) {
    RowBlock block = new RowBlock(rows.get(0).numFields());
    rows.forEach(row -> block.add((UnsafeRow) row));
    int[] ids = new int[rows.size()];
    finder.fill(block, ids);
    return ids;
  }

  private static List<Expression> someFields(RandomData data) {
    return IntStream.range(0, data.oneOf(1, 1, 2, 5))
        .mapToObj(unused -> field(PLAIN, data.random().nextInt(PLAIN.length())))
        .toList();
  }

  private static Expression field(StructType schema, int ordinal) {
    return new BoundReference(
        ordinal, schema.fields()[ordinal].dataType(), schema.fields()[ordinal].nullable());
  }

  private static SortOrder anyOrder(Expression key, RandomData data) {
    return new SortOrder(
        key,
        data.random().nextBoolean() ? Ascending$.MODULE$ : Descending$.MODULE$,
        data.random().nextBoolean() ? NullsFirst$.MODULE$ : NullsLast$.MODULE$,
        seq(List.of()));
  }
}
