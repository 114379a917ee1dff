package io.rowview.plan.stage;

import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;

/** Has Spark generate the code of a sort alone, on an executor, where there is no session. */
@Serves(Patch.GROUP)
final class Regenerator {
  private static final HostField METRICS = HostField.of(SortExec.class, "metrics");
  private static final HostField LAZY_VALUES_MADE = HostField.of(SortExec.class, "bitmap$0");
  private static final Pattern STAGE_ID = Pattern.compile("GeneratedIteratorForCodegenStage(\\d+)");

  private Regenerator() {}

  /** A leaf that has these columns, and generates no code. */
  static SparkPlan leaf(List<Attribute> output) {
    return new StubPlan(output, (context, parent) -> "");
  }

  /** The code of a stage with this sort on top, and the same id as in {@code source}. */
  static String generate(SortExec sort, String source) {
    BiFunction<CodegenContext, CodegenSupport, String> produce =
        (context, stage) -> {
          sort.parent_$eq(stage);
          context.freshNamePrefix_$eq(sort.nodeName().toLowerCase(Locale.ROOT));
          return sort.doProduce(context);
        };
    Matcher id = STAGE_ID.matcher(source);
    return new WholeStageCodegenExec(
            new StubPlan(List.of(), produce), id.find() ? Integer.parseInt(id.group(1)) : 0)
        .doCodeGen()
        ._2()
        .body();
  }

  /**
   * A node makes its metrics lazily, from a {@code SparkContext}, so a copy is given the
   * original's.
   */
  static void copyMetrics(SortExec from, SortExec to) {
    METRICS.set(to, from.metrics());
    LAZY_VALUES_MADE.set(
        to, LAZY_VALUES_MADE.get(to) instanceof Boolean ? (Object) true : (Object) (byte) -1);
  }

  static List<String> lines(String code) {
    return code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
