package io.rowview.advice.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.TestSpark;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.testing.ShareOfTries;
import io.rowview.engine.verify.SourceVerification;
import io.rowview.plan.rewrite.SplicedVariant;
import io.rowview.reflect.DynamicMembers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.BufferedRowIterator;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** Splices, in the stages that a real Spark generates and in random changes to their code. */
class SplicedVariantTest {
  private static final int MUTANTS = ShareOfTries.of(200);
  private static final StructType TABLE =
      StructType.fromDDL(
          "k int, s string, d decimal(9, 2), w decimal(30, 3), a array<int>, r struct<x: int>, m map<string, int>, b binary");
  private static final String SIDES =
      "(select * from t sort by k) l %s join (select * from t sort by k) r on l.k = r.k";

  private static SparkSession spark;

  @BeforeAll
  static void startSpark(@TempDir Path folder) {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "OFF")
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.constraintPropagation.enabled", false)
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    spark.read().schema(TABLE).json(folder.toString()).createOrReplaceTempView("t");
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  /** A side that may be missing has two splices, and so has each branch that reads it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      select * from t where k + 1 > 0                             | 1
      select s, d, k + 1, a, r from t where k + 1 > 0             | 1
      select k, d from t where k + 1 > 0                          | 0
      select w, w + w from t where k + 1 > 0                      | 0
      select * from JOIN(inner)                                   | 2
      select * from JOIN(inner) and l.s < r.s                     | 2
      select * from JOIN(left) and l.s < r.s                      | 3
      select * from JOIN(full)                                    | 4
      select * from JOIN(semi) and l.s < r.s                      | 1
      select * from JOIN(anti) and l.s < r.s                      | 1
      select CASES from JOIN(full)                                | 5
      """)
  void splicesTheFieldsThatRideAlong(String query, int splices) {
    Stage stage = new Stage(query);
    List<InternalRow> own = stage.run(stage.source, List.of()).orElseThrow();

    for (boolean verified : List.of(false, true)) {
      Optional<SplicedVariant.Rewritten> variant = SplicedVariant.of(stage.source, verified);
      assertThat(variant.map(found -> found.splices().size()).orElse(0)).isEqualTo(splices);
      variant.ifPresent(
          found ->
              assertThat(stage.run(found.source(), found.splices()).orElseThrow())
                  .isNotEmpty()
                  .isEqualTo(own));
    }
    assertThat(stage.fallbacks).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"select * from t where k + 1 > 0", "select * from JOIN(full)"})
  void leavesOtherRowsToSparksCode(String query) {
    Stage stage = new Stage(query);
    stage.inputs =
        stage.inputs.stream()
            .map(
                rows ->
                    rows.stream()
                        .map(row -> (InternalRow) new JoinedRow(row, InternalRow.empty()))
                        .toList())
            .toList();
    SplicedVariant.Rewritten variant = SplicedVariant.of(stage.source, false).orElseThrow();

    assertThat(stage.run(variant.source(), variant.splices()).orElseThrow())
        .isEqualTo(stage.run(stage.source, List.of()).orElseThrow());
    assertThat(stage.fallbacks).hasPositiveValue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t where k + 1 > 0",
        "select * from JOIN(left) and l.s < r.s",
        "select CASES from JOIN(full)"
      })
  void everyMutantThatIsAcceptedGivesTheRowsOfItsOwnCode(String query) {
    Stage stage = new Stage(query);
    Random random = new Random(1);
    int compared = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = Mutations.of(stage.source, random);
      // A getter on a field of another type would read any memory.
      if (!readsOf(stage.source).containsAll(readsOf(mutant))) {
        continue;
      }
      Optional<List<InternalRow>> own = stage.run(mutant, List.of());
      Optional<List<InternalRow>> spliced =
          own.flatMap(unused -> variantOf(mutant))
              .flatMap(found -> stage.run(found.source(), found.splices()));
      if (spliced.isPresent()) {
        assertThat(spliced.equals(own)).as(mutant).isTrue();
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(MUTANTS / 5);
  }

  private static Set<String> readsOf(String source) {
    return Pattern.compile("\\.get\\w+\\(\\d[^)]*")
        .matcher(source)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static Optional<SplicedVariant.Rewritten> variantOf(String source) {
    try {
      return SplicedVariant.of(source, false);
    } catch (RuntimeException declined) {
      return Optional.empty();
    }
  }

  private static final class Stage {
    private final String source;
    private final Object[] references;
    private final AtomicLong fallbacks = new AtomicLong();
    private List<List<InternalRow>> inputs;

    Stage(String query) {
      String cases =
          Stream.of("s", "w", "a")
              .map(
                  "case when l.k is null then r.%1$s when r.k is null then null else l.%1$s end"
                      ::formatted)
              .collect(joining(", "));
      String sql =
          query.replace("CASES", cases).replaceAll("JOIN\\((\\w+)\\)", SIDES.formatted("$1"));
      WholeStageCodegenExec plan =
          (WholeStageCodegenExec) spark.sql(sql).queryExecution().executedPlan();
      var generated = plan.doCodeGen();
      source =
          generated
              ._2()
              .body()
              .replaceAll(
                  "(?m)^\\s*((while|for) \\(.*\\) \\{|comp = 0;)",
                  "$0 " + Fuel.class.getName() + ".burn();");
      references = Seqs.toList(generated._1().references(), Object.class).toArray();
      List<StructType> schemas = inputsOf(plan.child()).toList();
      inputs =
          IntStream.range(0, schemas.size())
              .mapToObj(i -> rowsWithKeys(schemas.get(i), i + 2))
              .toList();
    }

    private static Stream<StructType> inputsOf(SparkPlan node) {
      return node instanceof InputAdapter
          ? Stream.of(node.schema())
          : Seqs.toList(node.children(), SparkPlan.class).stream().flatMap(Stage::inputsOf);
    }

    /** Each key is there twice, in ascending order. */
    private static List<InternalRow> rowsWithKeys(StructType schema, int step) {
      List<InternalRow> rows = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        rows.addAll(new RandomData(step * 100L + i).rows(schema, 4));
      }
      IntStream.range(0, rows.size()).forEach(i -> rows.get(i).setInt(0, i / 2 * step));
      return RandomData.unsafe(schema, rows);
    }

    /** Nothing if the code does not compile, or fails. */
    Optional<List<InternalRow>> run(
        String code, List<BiPredicate<UnsafeRowWriter, InternalRow>> splices) {
      Fuel.left = 20_000;
      List<InternalRow> result = new ArrayList<>();
      try (InTask task = new InTask(InTask.VERIFIED)) {
        BufferedRowIterator stage =
            (BufferedRowIterator)
                SparkGenerations.of(TestSpark.INSTALLATION)
                    .compileUncached(
                        new CodeAndComment(code, scala.collection.immutable.Map$.MODULE$.empty()))
                    .generate(references);
        stage.init(0, iteratorsOf(inputs));
        if (!splices.isEmpty()) {
          DynamicMembers.setField(
              stage, SplicedVariant.SPLICES, splices.toArray(new BiPredicate<?, ?>[0]));
          DynamicMembers.setField(
              stage, SplicedVariant.FALLBACKS, (LongConsumer) fallbacks::addAndGet);
          DynamicMembers.setField(
              stage,
              SplicedVariant.WATCHER,
              SourceVerification.of(InTask.task()).spliceWatcher().orElseThrow());
        }
        while (stage.hasNext()) {
          Fuel.burn();
          result.add(stage.next().copy());
        }
        return Optional.of(result);
      } catch (Exception | AssertionError failure) {
        assertThat(code).as("%s", failure).isNotEqualTo(source);
        return Optional.empty();
      }
    }

    /** As a sorter does, each gives one object for all its unsafe rows. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Iterator<InternalRow>[] iteratorsOf(List<List<InternalRow>> inputs) {
      return inputs.stream()
          .map(
              rows -> {
                UnsafeRow reused = new UnsafeRow(rows.get(0).numFields());
                return CollectionConverters.asScala(rows.iterator())
                    .map(
                        row -> {
                          if (!(row instanceof UnsafeRow unsafe)) {
                            return row;
                          }
                          reused.pointTo(unsafe.getBytes(), unsafe.getSizeInBytes());
                          return reused;
                        });
              })
          .toArray(Iterator[]::new);
    }
  }
}
