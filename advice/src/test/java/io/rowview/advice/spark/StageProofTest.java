package io.rowview.advice.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.TestSpark;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.testing.ShareOfTries;
import io.rowview.engine.write.WriteDecorators;
import io.rowview.plan.rewrite.StageProof;
import io.rowview.plan.stage.KnownStage;
import io.rowview.plan.stage.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.spark.metrics.source.CodegenMetrics;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.util.Right;

/** The proof, on the stages that a real Spark generates and on random changes to their code. */
class StageProofTest {
  private static final int MUTANTS = ShareOfTries.of(250);
  private static final String TABLE =
      "id bigint, n int, s string, a array<bigint>, r struct<x: int, y: string>";

  private static SparkSession spark;

  @BeforeAll
  static void writeTable(@TempDir Path folder) {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "OFF")
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    spark.read().schema(TABLE).parquet(folder.toString()).createOrReplaceTempView("t");
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      select * from t                                       | copies PPPPP
      select s, id, id again, 'x', 5L, null, true from t    | copies PPPKKKK
      select * from t where n > 3 and s <> 'a'              | PPPPP
      select id + 1, s, size(a), a, r.x, r from t           | CPCPCP
      select s, upper(s), id from t                         | CCP
      select id, s, explode(a) from t                       | PPC
      select s, collate(s, 'UTF8_LCASE'), id + 1 from t     | PPC
      select id + 1 from t                                  | the stage has no column that is left untouched
      select id, s from t sort by id                        | the stage has rows that do not come from a loop over batches, in processNext
      """)
  void findsWhichFieldsArePassedComputedOrConstant(String query, String expected) {
    Stage stage = new Stage(query);
    StageProof.Verdict verdict = StageProof.of(stage.source, stage.row, false);
    assertThat(
            verdict
                .proof()
                .map(
                    proof ->
                        (proof.onlyCopies() ? "copies " : "")
                            + proof
                                .outputs()
                                .get(0)
                                .recipe(List.of(stage.references))
                                .fields()
                                .stream()
                                .map(
                                    field ->
                                        field instanceof RowRecipe.Passed
                                            ? "P"
                                            : field instanceof RowRecipe.Computed ? "C" : "K")
                                .collect(joining()))
                .orElse(verdict.obstacle()))
        .isEqualTo(expected);
  }

  @Test
  void leavesToSparkAFieldThatAllowsFewerNestedNullsThanTheWrite() {
    Stage stage =
        new Stage(
            "select id, a, split(s, ','), map(1, struct(n, 2, array(3), array(n))), named_struct('r', r, 'k', 1) from t");
    Shape declared = Shape.of(((StructType) stage.row.type()).asNullable()).orElseThrow();
    StageProof proof = StageProof.of(stage.source, declared, false).proof().orElseThrow();
    assertThat(
            proof
                .outputs()
                .get(0)
                .recipe(List.of(stage.references))
                .ordinalsOf(RowRecipe.Computed.class))
        .containsExactly(2, 3, 4);
  }

  /** No query is known to give such code, so the filter's check is taken out of it. */
  @Test
  void writesWhatSparkDoesForANullThatItDoesNotCheck() {
    Stage stage = new Stage("select id, n, s from t where id is not null");
    String unchecked = stage.source.replaceAll("if \\(.*\\) continue;", "");
    List<InternalRow> own = stage.run(unchecked, false).orElseThrow();
    assertThat(own).hasSizeGreaterThan(stage.run(stage.source, false).orElseThrow().size());
    assertThat(StageProof.of(unchecked, stage.row, false).proof()).isPresent();
    assertThat(stage.run(unchecked, true).orElseThrow().equals(own)).isTrue();
  }

  @Test
  void takesNoPlaceInSparksCacheOfGeneratedCode() {
    Stage stage = new Stage("select id, s, n + 1 from t where n > 12345");
    assertThat(stage.run(stage.source, false)).isPresent();
    long cached = CodegenMetrics.METRIC_COMPILATION_TIME().getCount();
    long compiled = CodegenMetrics.METRIC_GENERATED_CLASS_BYTECODE_SIZE().getCount();
    assertThat(stage.run(stage.source, true)).isPresent();
    assertThat(CodegenMetrics.METRIC_COMPILATION_TIME().getCount()).isEqualTo(cached);
    long withVariant = CodegenMetrics.METRIC_GENERATED_CLASS_BYTECODE_SIZE().getCount();
    assertThat(withVariant).isGreaterThan(compiled);
    assertThat(stage.run(stage.source, true)).isPresent();
    assertThat(CodegenMetrics.METRIC_GENERATED_CLASS_BYTECODE_SIZE().getCount())
        .isEqualTo(withVariant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id, s, r, 7 k from t",
        "select *, id + n m, 'x' c from t where n % 3 <> 0 and s <> 'a'",
        "select id, s, posexplode_outer(a) from t"
      })
  void everyMutantThatIsAcceptedGivesTheRowsOfItsOwnCode(String query) {
    Stage stage = new Stage(query);
    Random random = new Random(1);
    int declined = 0;
    int compared = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = i == 0 ? stage.source : Mutations.of(stage.source, random);
      if (StageProof.of(mutant, stage.row, false).proof().isEmpty()) {
        declined++;
        continue;
      }
      Optional<List<InternalRow>> own = stage.run(mutant, false);

      Optional<List<InternalRow>> rewritten = own.flatMap(unused -> stage.run(mutant, true));
      if (rewritten.isPresent()) {
        assertThat(rewritten.equals(own)).as(mutant).isTrue();
        compared++;
      }
    }
    assertThat(declined).isGreaterThan(MUTANTS / 5);
    assertThat(compared).isGreaterThan(MUTANTS / 10);
  }

  private static final class Stage {
    private final String source;
    private final Object[] references;
    private final Shape row;
    private final StructType input;
    private final List<InternalRow> rows;

    Stage(String query) {
      WholeStageCodegenExec plan =
          (WholeStageCodegenExec) spark.sql(query).queryExecution().executedPlan();
      var generated = plan.doCodeGen();
      source =
          generated
              ._2()
              .body()
              .replaceAll(
                  "generate_index_\\d+\\+\\+\\) \\{", "$0 " + Fuel.class.getName() + ".burn();");
      references = Seqs.toList(generated._1().references(), Object.class).toArray();
      row = Shape.of(plan.schema()).orElseThrow();
      input = plan.collectLeaves().head().schema();
      rows = new RandomData(1).rows(input, KnownStage.ROWS_WORTH_REWRITING);
      // So that no sum overflows.
      rows.stream()
          .filter(each -> !each.isNullAt(0))
          .forEach(each -> each.setLong(0, each.getLong(0) >> 1));
    }

    /** Nothing if the code does not compile, or fails. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    Optional<List<InternalRow>> run(String code, boolean rewritten) {
      Fuel.left = 200_000;
      List<ColumnarBatch> batches =
          Stream.of(rows, rows.subList(0, 0), rows.subList(5, 60)).map(this::batchOf).toList();
      List<InternalRow> result = new ArrayList<>();
      try (InTask task = new InTask()) {
        var factory =
            new WholeStageCodegenEvaluatorFactory(
                new Right<>(
                    new CodeAndComment(code, scala.collection.immutable.Map$.MODULE$.empty())),
                new SQLMetric("sum", 0),
                references);
        Iterator<InternalRow> stage =
            factory
                .createEvaluator()
                .eval(
                    0,
                    (scala.collection.immutable.Seq)
                        Seqs.of(List.of(CollectionConverters.asScala(batches.iterator()))));
        AtomicBoolean tookColumns = new AtomicBoolean();
        RowSink rowsOnly = Batches.collecting((StructType) row.type(), result);
        RowSink sink =
            RowSink.of(
                (columns, from, to) -> {
                  tookColumns.set(true);
                  rowsOnly.write(columns, from, to);
                },
                rowsOnly::write);
        new Sources(
                InTask.task(), SparkGenerations.of(TestSpark.INSTALLATION), WriteDecorators.NONE)
            .behind(stage)
            .drain(new ReadRequest(InTask.task(), rewritten, (StructType) row.type(), sink));

        assertThat(tookColumns.get() || !rewritten || !code.equals(source))
            .as("the variant ran")
            .isTrue();
        return Optional.of(result);
      } catch (Exception failure) {
        assertThat(!code.equals(source) && !rewritten).as("%s in %s", failure, code).isTrue();
        return Optional.empty();
      }
    }

    private ColumnarBatch batchOf(List<InternalRow> some) {
      return new ColumnarBatch(
          Batches.vectorsOf(Batches.of(input, some, Batches.Vectors.ON_HEAP)), some.size()) {
        @Override
        public int numRows() {
          Fuel.burn();
          return super.numRows();
        }
      };
    }
  }
}
