package io.rowview.advice.iceberg.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Shape;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.view.PrunedRow;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

class WrappedRowsTest {
  private static final StructType WHOLE =
      StructType.fromDDL("operation int, text string, id bigint, other bigint, list array<int>");
  private static final StructType FILE =
      StructType.fromDDL("list array<int>, id bigint, text string");

  private final WrappedRows wrapped = new WrappedRows(Shape.of(FILE).orElseThrow(), () -> true);
  private final InternalRow plain = RandomData.unsafe(FILE, new RandomData(1).rows(FILE, 1)).get(0);

  @Example
  void leavesAPlainRowAlone() {
    assertThat(wrapped.apply(plain)).isSameAs(plain);
  }

  @Example
  void dropsFieldsThatAreJoinedToAWholeRow() {
    assertThat(wrapped.apply(new JoinedRow(plain, Catalyst.row(1L, 2L)))).isSameAs(plain);
  }

  @Example
  void keepsAJoinedRowWhoseRightPartIsWritten() {
    InternalRow joined = new JoinedRow(Catalyst.row(null, 1L), Catalyst.row(UTF8String.EMPTY_UTF8));
    assertThat(wrapped.apply(joined)).isSameAs(joined);
  }

  /** A MERGE has one projection for the rows that it inserts, and another for those it updates. */
  @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
  void viewsTheFieldsOfWhicheverProjectionARowComesThrough(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    ProjectingInternalRow[] projections = {projection(4, 2, 1), projection(4, 3, 1)};
    UnsafeProjection toUnsafe = UnsafeProjection.create(FILE);
    for (InternalRow whole : RandomData.unsafe(WHOLE, data.rows(WHOLE, 30))) {
      ProjectingInternalRow projection = data.oneOf(projections);
      projection.project(whole);
      UnsafeRow expected = toUnsafe.apply(projection).copy();

      InternalRow view =
          wrapped.apply(data.oneOf(projection, new JoinedRow(projection, Catalyst.row(1L))));

      assertThat(view).isInstanceOf(PrunedRow.class);
      assertThat(toUnsafe.apply(view)).isEqualTo(expected);
    }
  }

  @Example
  void keepsAProjectionOfARowThatIsNotUnsafe() {
    ProjectingInternalRow projection = projection(4, 2, 1);
    projection.project(new RandomData(1).rows(WHOLE, 1).get(0));
    assertThat(wrapped.apply(projection)).isSameAs(projection);
  }

  @Example
  void copiesAProjectionOfAnUnknownBuildAndAsksOnlyThen() {
    AtomicInteger asked = new AtomicInteger();
    WrappedRows unknown =
        new WrappedRows(Shape.of(FILE).orElseThrow(), () -> asked.incrementAndGet() < 0);
    ProjectingInternalRow projection = projection(4, 2, 1);
    projection.project(RandomData.unsafe(WHOLE, new RandomData(1).rows(WHOLE, 1)).get(0));

    unknown.apply(plain);
    assertThat(asked).hasValue(0);
    UnsafeProjection toUnsafe = UnsafeProjection.create(FILE);
    UnsafeRow expected = toUnsafe.apply(projection).copy();
    for (InternalRow given : List.of(projection, new JoinedRow(projection, Catalyst.row(1L)))) {
      InternalRow copy = unknown.apply(given);
      assertThat(copy).isInstanceOf(GenericInternalRow.class);
      assertThat(toUnsafe.apply(copy)).isEqualTo(expected);
    }
    assertThat(asked).hasValue(1);
  }

  private static ProjectingInternalRow projection(Object... ordinals) {
    return new ProjectingInternalRow(FILE, Catalyst.seq(List.of(ordinals)).toIndexedSeq());
  }
}
