package io.rowview.plan.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.plan.rdd.ProjectOperator;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.execution.FilterEvaluatorFactory;
import org.apache.spark.sql.execution.ProjectEvaluatorFactory;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** Spark's own filter and projection run above the scan, and above plain rows as the oracle. */
class ScannedRowsTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("a int, b int, text string, nested array<struct<x: bigint>>");
  private static final List<Attribute> FIELDS = Catalyst.fieldsOf(SCHEMA);
  private static final Expression A = FIELDS.get(0);
  private static final Expression B = FIELDS.get(1);
  private static final Expression TEXT = FIELDS.get(2);
  private static final List<InternalRow> ROWS =
      RandomData.unsafe(SCHEMA, new RandomData(1).rows(SCHEMA, 50));

  /** An empty projection stands for none. */
  private record Query(Optional<Expression> condition, List<Expression> projection) {
    StructType schema() {
      return projection.isEmpty()
          ? SCHEMA
          : new StructType(
              projection.stream()
                  .map(each -> new StructField("f", each.dataType(), true, Metadata.empty()))
                  .toArray(StructField[]::new));
    }

    Optional<FilterEvaluatorFactory> filter() {
      return condition.map(
          test -> new FilterEvaluatorFactory(test, Catalyst.seq(FIELDS), new SQLMetric("sum", 0)));
    }

    Iterator<InternalRow> over(Iterator<InternalRow> scan) {
      Iterator<InternalRow> filtered =
          filter()
              .map(factory -> factory.createEvaluator().eval(0, Catalyst.seq(List.of(scan))))
              .orElse(scan);
      return projection.isEmpty()
          ? filtered
          : new ProjectEvaluatorFactory(Catalyst.seq(projection), Catalyst.seq(FIELDS))
              .createEvaluator()
              .eval(0, Catalyst.seq(List.of(filtered)));
    }

    List<InternalRow> bySpark(List<InternalRow> rows) {
      return Catalyst.pull(over(Catalyst.iterator(rows)));
    }

    ScannedRows scanning(BatchScan scan) {
      Optional<ProjectOperator> project =
          Optional.of(new ProjectOperator(projection, FIELDS))
              .filter(unused -> !projection.isEmpty());
      return new ScannedRows(
          over(scan),
          scan,
          new ScanOperators(SCHEMA, project, filter()),
          InTask.write().decorators());
    }
  }

  private static final Query BARE = new Query(Optional.empty(), List.of());

  private final AtomicLong counted = new AtomicLong();

  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesSparksRowsAsColumns(@ForAll long seed, @ForAll boolean verified) {
    RandomData data = new RandomData(seed);
    Query query =
        new Query(
            Optional.ofNullable(data.oneOf(null, new GreaterThan(A, B), new IsNull(TEXT))),
            data.<List<Expression>>oneOf(
                List.of(),
                List.of(FIELDS.get(3), TEXT, TEXT),
                List.of(new Length(TEXT), A, FIELDS.get(3))));
    List<InternalRow> rows =
        RandomData.unsafe(SCHEMA, data.rows(SCHEMA, data.oneOf(0, 1, 200, 200)));
    boolean nestedHasVector = data.random().nextBoolean();
    FakeFile file = new FakeFile(query.schema());
    List<InternalRow> stockRows = new ArrayList<>();
    counted.set(0);

    try (InTask task = new InTask(verified ? InTask.VERIFIED : Map.of())) {
      BatchScan scan =
          scanOf(rows, data.oneOf(7, 64, 500))
              .withVectorsFor(field -> field < 3 || nestedHasVector);
      ReadRequest request = new ReadRequest(InTask.task(), true, query.schema(), file);
      query
          .scanning(scan)
          .drain(verified ? request.withStockRowsFor(row -> stockRows.add(row.copy())) : request);
    }

    List<InternalRow> expected = query.bySpark(rows);
    assertThat(file.rows).isEqualTo(expected);
    assertThat(file.rowsInColumns).isEqualTo(expected.size());
    assertThat(stockRows).isEqualTo(verified ? expected : List.of());
    assertThat(counted).hasValue(rows.size());
  }

  @Example
  void drainsOnlyTheRowsThatHaveNotBeenPulled() {
    FakeFile file = new FakeFile(SCHEMA);
    InTask.run(
        () -> {
          ScannedRows scanned = BARE.scanning(scanOf(ROWS, 20));
          assertThat(scanned.rowsInBatch()).isEqualTo(20);
          assertThat(scanned.rows().next()).isEqualTo(ROWS.get(0));
          scanned.drain(new ReadRequest(InTask.task(), true, SCHEMA, file));
        });
    assertThat(file.rows).isEqualTo(ROWS.subList(1, 50));
  }

  @Example
  void keepsTheOrderWhereAReaderGivesRowsBetweenBatches() {
    List<Object> elements =
        List.of(batchOf(ROWS.subList(0, 9)), ROWS.get(9), batchOf(ROWS.subList(10, 50)));
    Query query = new Query(Optional.empty(), List.of(TEXT, new IsNull(A)));
    FakeFile file = new FakeFile(query.schema());
    drain(
        query,
        new BatchScan(listened -> Catalyst.iterator(elements), SCHEMA, count -> {}),
        true,
        file);

    assertThat(file.rows).isEqualTo(query.bySpark(ROWS));
    assertThat(file.rowsInColumns).isEqualTo(49);
  }

  @Example
  void givesRowsToARequestThatTakesNoColumns() {
    FakeFile file = new FakeFile(SCHEMA);
    drain(BARE, scanOf(ROWS, 20), false, file);

    assertThat(file.rows).isEqualTo(ROWS);
    assertThat(file.rowsInColumns).isZero();
  }

  @Example
  void declinesWhereEveryColumnIsComputed() {
    Query query = new Query(Optional.empty(), List.of(new Length(TEXT)));
    FakeFile file = new FakeFile(query.schema());
    TaskReport report = drain(query, scanOf(ROWS, 20), true, file);

    assertThat(file.rows).isEqualTo(query.bySpark(ROWS));
    assertThat(report.patches()).isEmpty();
    assertThat(report.declined().get("views")).startsWith(Reason.NOT_PASS_THROUGH.because(""));
  }

  @Example
  void handsOnTheRowsBeforeOneOnWhichAnExpressionFails() {
    List<InternalRow> rows =
        IntStream.of(1, 2, Integer.MAX_VALUE, 4)
            .mapToObj(a -> Catalyst.row(a, 1, null, null))
            .toList();
    Query query = new Query(Optional.empty(), List.of(A, new Add(A, B)));
    FakeFile file = new FakeFile(query.schema());

    assertThatThrownBy(() -> drain(query, scanOf(rows, 20), true, file))
        .isInstanceOf(ArithmeticException.class);
    assertThat(file.rows).isEqualTo(query.bySpark(rows.subList(0, 2)));
  }

  private static TaskReport drain(
      Query query, BatchScan scan, boolean takesColumns, FakeFile file) {
    return InTask.reportOf(
            Map.of(),
            () ->
                query
                    .scanning(scan)
                    .drain(new ReadRequest(InTask.task(), takesColumns, query.schema(), file)))
        .orElseThrow();
  }

  /** As Spark's readers do, it fills the same vectors for each batch. */
  private BatchScan scanOf(List<InternalRow> rows, int batchRows) {
    WritableColumnVector[] vectors = OnHeapColumnVector.allocateColumns(batchRows, SCHEMA);
    RowToColumnConverter converter = new RowToColumnConverter(SCHEMA);
    Iterator<ColumnarBatch> batches =
        Catalyst.iterator(rows)
            .grouped(batchRows)
            .map(
                some -> {
                  Arrays.stream(vectors).forEach(WritableColumnVector::reset);
                  Seqs.toList(some, InternalRow.class)
                      .forEach(row -> converter.convert(row, vectors));
                  return new ColumnarBatch(vectors, some.size());
                });
    return new BatchScan(listened -> batches, SCHEMA, counted::addAndGet);
  }

  private static ColumnarBatch batchOf(List<InternalRow> rows) {
    return Batches.of(SCHEMA, rows, Batches.Vectors.ON_HEAP);
  }
}
