package io.rowview.plan.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.HeldRows;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.read.SelectedRows;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.ForeignVector;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

class SelectedRowsTest {
  /** With the small budget, windows shrink until some rows come as rows. */
  @Property(tries = 200, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheChosenRowsWhereverEachFieldComesFrom(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    Shape shape = Shape.of(schema).orElseThrow();
    List<InternalRow> rows = data.rows(schema, data.oneOf(1, 50, 700));
    List<RowRecipe.Source> sources = new ArrayList<>();
    for (int i = 0; i < schema.length(); i++) {
      int field = i;
      int kind = data.random().nextInt(4);
      if (kind == 0 && RowRecipe.mayBeConstant(shape.child(i))) {
        Object constant = rows.get(0).get(i, shape.child(i).type());
        rows.forEach(row -> row.update(field, constant));
        sources.add(new RowRecipe.Constant(constant));
      } else {
        sources.add(
            kind == 1
                ? new RowRecipe.Computed()
                : new RowRecipe.Passed(i, shape.child(i).nullable(), false));
      }
    }
    List<InternalRow> unsafe = RandomData.unsafe(schema, rows);
    List<InternalRow> expected = new ArrayList<>();
    List<InternalRow> read = new ArrayList<>();
    try (ColumnarBatch batch = Batches.of(schema, rows, data.oneOf(Batches.Vectors.values()))) {
      SelectedRows selected =
          new SelectedRows(
              shape,
              new RowRecipe(sources),
              () -> Batches.vectorsOf(batch),
              new KnownVectors(type -> false, feature -> true),
              data.oneOf(Budget.of(3000), Batches.budget()),
              Batches.collecting(schema, read));
      int[] copies =
          data.oneOf(
              new int[] {1}, new int[] {0, 1}, new int[] {0, 0, 0, 0, 1}, new int[] {0, 1, 2, 9});
      for (int position = 0; position < rows.size(); position++) {
        for (int left = copies[data.random().nextInt(copies.length)]; left > 0; left--) {
          selected.add(unsafe.get(position), position);
          expected.add(unsafe.get(position));
        }
      }
      selected.flush();
    }
    assertThat(read.equals(expected)).as("%s from %s", schema.simpleString(), sources).isTrue();
  }

  @Property(tries = 60, seed = "2", shrinking = ShrinkingMode.OFF)
  void failsAtARowThatIsNotChosenIfSparkReadsEveryRow(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    int bad = data.random().nextInt(300);
    OnHeapColumnVector strings = new OnHeapColumnVector(300, DataTypes.StringType);
    IntStream.range(0, 300).forEach(row -> strings.putByteArray(row, new byte[] {'a'}));
    strings.putNull(bad);
    ColumnVector vector = data.<ColumnVector>oneOf(strings, new ForeignVector(strings));
    StructType schema = StructType.fromDDL("s string not null");
    List<InternalRow> read = new ArrayList<>();
    SelectedRows selected =
        new SelectedRows(
            Shape.of(schema).orElseThrow(),
            new RowRecipe(List.of(new RowRecipe.Passed(0, false, false))),
            () -> new ColumnVector[] {vector},
            new KnownVectors(type -> false, feature -> true),
            data.oneOf(Budget.of(3000), Batches.budget()),
            Batches.collecting(schema, read));
    selected.readEveryRow();
    int oneIn = data.oneOf(1, 3, 150);
    int[] chosen =
        IntStream.range(0, 300)
            .filter(row -> row != bad && data.random().nextInt(oneIn) == 0)
            .toArray();
    assertThatThrownBy(
            () -> {
              IntStream.of(chosen).forEach(row -> selected.add(new GenericInternalRow(0), row));
              selected.endBatch(300);
            })
        .isInstanceOf(NullPointerException.class);
    assertThat(read).hasSize((int) IntStream.of(chosen).filter(row -> row < bad).count());
  }

  @Example
  void putsARowWithAHugeComputedValueInItsPlace() {
    StructType schema = StructType.fromDDL("n bigint, s string");
    List<InternalRow> rows =
        RandomData.unsafe(
            schema,
            LongStream.range(0, 5)
                .<InternalRow>mapToObj(
                    n ->
                        new GenericInternalRow(
                            new Object[] {
                              n, UTF8String.fromString("x".repeat(n % 2 == 0 ? 3 : 1 << 20))
                            }))
                .toList());
    List<InternalRow> read = new ArrayList<>();
    SelectedRows selected =
        selecting(
            schema,
            rows,
            List.of(new RowRecipe.Passed(0, true, false), new RowRecipe.Computed()),
            read);
    IntStream.range(0, 5).forEach(position -> selected.add(rows.get(position), position));
    selected.flush();
    assertThat(read.equals(rows)).isTrue();
  }

  /** The chosen rows are as many as the positions that they span. */
  @Example
  void repeatsARowAndAddsConstantsAndComputedValuesOfEachWidth() {
    StructType schema =
        StructType.fromDDL(
            "n int, yes boolean, a boolean, b tinyint, c smallint, d int, e float, f double");
    List<InternalRow> rows =
        IntStream.of(0, 1, 2)
            .mapToObj(i -> Catalyst.row(i, true, i > 0, (byte) i, (short) i, i, i / 3f, i / 7d))
            .toList();
    List<RowRecipe.Source> sources =
        new ArrayList<>(
            List.of(new RowRecipe.Passed(0, true, false), new RowRecipe.Constant(true)));
    sources.addAll(Collections.nCopies(6, new RowRecipe.Computed()));
    List<InternalRow> read = new ArrayList<>();
    SelectedRows selected = selecting(schema, rows, sources, read);
    IntStream.of(0, 0, 2).forEach(position -> selected.add(rows.get(position), position));
    selected.flush();
    assertThat(read)
        .isEqualTo(RandomData.unsafe(schema, List.of(rows.get(0), rows.get(0), rows.get(2))));
  }

  @Example
  void writesWhatSparkWritesForANullThatItsCodeDoesNotCheck() {
    StructType schema = StructType.fromDDL("n int");
    List<InternalRow> rows = List.of(Catalyst.row(7), new GenericInternalRow(1), Catalyst.row(9));
    List<InternalRow> read = new ArrayList<>();
    SelectedRows selected =
        selecting(schema, rows, List.of(new RowRecipe.Passed(0, true, true)), read);
    selected.addAll(0, 3);
    assertThat(read)
        .isEqualTo(RandomData.unsafe(schema, List.of(rows.get(0), Catalyst.row(-1), rows.get(2))));
  }

  /** The second input row makes more than the buffer holds. */
  @Property(seed = "3")
  void holdsBackOnlyTheRowsOfTheInputRowThatFailed(@ForAll boolean lastFails) {
    StructType schema = StructType.fromDDL("n int, s string");
    List<InternalRow> input =
        IntStream.range(0, 3).mapToObj(n -> Catalyst.row(n, UTF8String.EMPTY_UTF8)).toList();
    List<InternalRow> made =
        RandomData.unsafe(
            schema,
            IntStream.range(0, 200)
                .mapToObj(
                    i ->
                        Catalyst.row(
                            i < 3 ? 0 : i < 195 ? 1 : 2,
                            UTF8String.fromString((i + " ").repeat(i % 9 * 50))))
                .toList());
    List<InternalRow> read = new ArrayList<>();
    List<RowRecipe.Source> sources =
        List.of(new RowRecipe.Passed(0, true, false), new RowRecipe.Computed());
    HeldRows held = new HeldRows(selecting(schema, input, sources, read), 2);
    made.forEach(row -> held.add((UnsafeRow) row, row.getInt(0)));
    held.flush(lastFails ? 2 : -1);
    assertThat(read.equals(made.subList(0, lastFails ? 195 : 200))).isTrue();
  }

  @Example
  void neverAsksAGetterForARowThatIsNotChosen() {
    ColumnVector vector =
        new ConstantColumnVector(9, DataTypes.IntegerType) {
          @Override
          public int getInt(int row) {
            assertThat(row % 4).isZero();
            return row;
          }
        };
    StructType schema = StructType.fromDDL("n int");
    List<InternalRow> read = new ArrayList<>();
    SelectedRows selected =
        new SelectedRows(
            Shape.of(schema).orElseThrow(),
            new RowRecipe(List.of(new RowRecipe.Passed(0, true, false))),
            () -> new ColumnVector[] {vector},
            new KnownVectors(type -> false, feature -> true),
            Batches.budget(),
            Batches.collecting(schema, read));
    IntStream.of(0, 4, 8).forEach(position -> selected.add(new GenericInternalRow(0), position));
    selected.flush();
    assertThat(read).map(row -> row.getInt(0)).containsExactly(0, 4, 8);
  }

  private static SelectedRows selecting(
      StructType schema,
      List<InternalRow> batch,
      List<RowRecipe.Source> sources,
      List<InternalRow> read) {
    ColumnVector[] vectors = Batches.vectorsOf(Batches.of(schema, batch, Batches.Vectors.ON_HEAP));
    return new SelectedRows(
        Shape.of(schema).orElseThrow(),
        new RowRecipe(sources),
        () -> vectors,
        new KnownVectors(type -> false, feature -> true),
        Batches.budget(),
        Batches.collecting(schema, read));
  }
}
