package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.Unlisted;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import scala.Option;

/** Has Spark generate the code of a guessed plan, on an executor, where there is no session. */
final class Regenerator {
  private static final Pattern STAGE_ID = Pattern.compile("GeneratedIteratorForCodegenStage(\\d+)");

  private Regenerator() {}

  /** A leaf that has these columns, and generates no code. */
  static SparkPlan leaf(List<Attribute> output, Option<?> vectorClasses) {
    return new StubPlan(output, vectorClasses, (context, parent) -> "");
  }

  /**
   * The code of a stage with the same id as in {@code source}.
   *
   * @param nodes from the top down. Only the last produces rows; the others pass the call on.
   */
  static String generate(List<SparkPlan> nodes, String source) {
    BiFunction<CodegenContext, CodegenSupport, String> produce =
        (context, stage) -> {
          CodegenSupport node = stage;
          for (SparkPlan below : nodes) {
            ((CodegenSupport) below).parent_$eq(node);
            node = (CodegenSupport) below;
          }
          context.freshNamePrefix_$eq(((SparkPlan) node).nodeName().toLowerCase(Locale.ROOT));
          return node.doProduce(context);
        };
    Matcher id = STAGE_ID.matcher(source);
    return new WholeStageCodegenExec(
            new StubPlan(List.of(), Option.empty(), produce),
            id.find() ? Integer.parseInt(id.group(1)) : 0)
        .doCodeGen()
        ._2()
        .body();
  }

  /**
   * A node makes its metrics lazily, from a {@code SparkContext}. It may be a job's own, as Comet's
   * is. A mistake here can only make the code differ.
   */
  static void setMetrics(SparkPlan node, Object metrics) {
    Unlisted.setField(node, "metrics", metrics);
    boolean onlyLazyValue = Unlisted.field(node, "bitmap$0").orElseThrow() instanceof Boolean;
    Unlisted.setField(node, "bitmap$0", onlyLazyValue ? (Object) true : (Object) (byte) -1);
  }

  static List<String> lines(String code) {
    return code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
