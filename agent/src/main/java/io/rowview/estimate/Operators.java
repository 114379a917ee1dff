package io.rowview.estimate;

import io.rowview.logs.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one stage of a plan does.
 *
 * @param columnar whether no scan in the stage parses text
 * @param parses whether one reads CSV or JSON
 * @param sorts whether a sort feeds the writer
 * @param keyed whether it sorts for a join or a window
 * @param isLast whether its rows are the query's result
 * @param ownWork the operators and functions whose cost no log can tell
 */
record Operators(
    boolean columnar,
    boolean parses,
    boolean sorts,
    boolean keyed,
    boolean isLast,
    Set<String> ownWork) {
  static final Operators NONE = new Operators(true, false, false, false, false, Set.of());
  static final int MOST_NAMED = 5;

  private static final Pattern STAGE_BOUNDARY =
      Pattern.compile(".*(Exchange|QueryStage|Subquery).*");
  private static final Pattern WRAPPER =
      Pattern.compile(
          "AdaptiveSparkPlan|ResultQueryStage|TableCacheQueryStage|WholeStageCodegen.*|InputAdapter|ColumnarToRow"
              + "|AQEShuffleRead|WriteFiles|Coalesce|Union|Project|Filter|Sample|CollectMetrics");
  private static final Pattern JOIN_OR_EXPLODE = Pattern.compile("Broadcast.*Join|Generate");
  private static final Pattern KEYED =
      Pattern.compile("Sort|SortMergeJoin.*|Window|WindowGroupLimit|MergeRows");
  private static final Pattern SCAN = Pattern.compile("(Batch)?Scan .*|InMemoryTableScan");
  private static final Pattern TEXT_SCAN =
      Pattern.compile("(Batch)?Scan (csv|json|text|xml|avro)\\b.*");
  private static final Pattern ROW_SCAN = Pattern.compile("Scan (?!parquet|orc|In-memory).*");

  /**
   * A cast or a null prints its type in the form of a call, as in {@code StructType(StructField(}.
   */
  private static final Pattern CALL =
      Pattern.compile("\\b(?![A-Z]\\w*(?:Type|Field)\\(|Some\\()([A-Za-z]\\w{1,60})\\(");

  private static final Pattern CHEAP_FUNCTION =
      Pattern.compile(
          "(ansi_|try_)?cast|is(not)?null|assertnotnull|known\\w+|coalesce|empty2null|nvl|decimal|(var)?char"
              + "|year|quarter|month|day(of\\w+)?|hour|date_?(add|sub|diff)|to_date|trunc|size|length|concat|substr(ing)?"
              + "|upper|lower|trim|startswith|endswith|contains|round|abs|floor|ceil|greatest|least|pmod|hash|rand"
              + "|(named_)?struct|array|(pos)?explode|checkoverflow\\w*|dynamicpruningexpression",
          Pattern.CASE_INSENSITIVE);

  /** The node is the one that feeds the write. */
  static Operators beforeWrite(Json node) {
    return new Walk(node, true).operators(true);
  }

  /** Every stage of a plan, by the ids of its operators' metrics, which its tasks report. */
  static Map<Long, Operators> byMetric(Json plan) {
    Map<Long, Operators> byMetric = new HashMap<>();
    List<Json> tops = new ArrayList<>(List.of(plan));
    for (int next = 0; next < tops.size(); next++) {
      Walk stage = new Walk(tops.get(next), false);
      Operators operators = stage.operators(next == 0);
      stage.metrics.forEach(metric -> byMetric.put(metric.get("accumulatorId").count(), operators));
      tops.addAll(stage.earlierStages);
    }
    return byMetric;
  }

  /** Every operator of a plan. It can be deeper than a thread's stack. */
  static List<Json> allOf(Json plan) {
    List<Json> nodes = new ArrayList<>(List.of(plan));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.addAll(nodes.get(next).get("children").items());
    }
    return nodes;
  }

  /** Whether all operators between a node and the writer only project. */
  private record Step(Json node, boolean feedsWriter) {}

  private static final class Walk {
    final Deque<Step> steps = new ArrayDeque<>();
    final List<Json> earlierStages = new ArrayList<>();
    final List<Json> metrics = new ArrayList<>();
    final Set<String> ownWork = new LinkedHashSet<>();
    boolean columnar = true;
    boolean parses;
    boolean sorts;
    boolean keyed;

    Walk(Json top, boolean feedsWriter) {
      for (steps.add(new Step(top, feedsWriter)); !steps.isEmpty(); ) {
        visit(steps.remove());
      }
    }

    Operators operators(boolean isLast) {
      return new Operators(
          columnar,
          parses,
          sorts,
          keyed,
          isLast,
          new TreeSet<>(ownWork.stream().limit(MOST_NAMED).toList()));
    }

    private void visit(Step step) {
      String name = step.node.get("nodeName").text().strip();
      List<Json> children = step.node.get("children").items();
      boolean wrapper = WRAPPER.matcher(name).matches();
      if (!wrapper && STAGE_BOUNDARY.matcher(name).matches()) {
        earlierStages.addAll(children);
        return;
      }
      metrics.addAll(step.node.get("metrics").items());
      if (SCAN.matcher(name).matches()) {
        noteScan(name);
        return;
      }
      if (step.feedsWriter && name.equals("Sort")) {
        sorts = true;
      } else if (KEYED.matcher(name).matches()) {
        keyed = true;
      } else if (!wrapper && !JOIN_OR_EXPLODE.matcher(name).matches()) {
        ownWork.add(name);
      } else if (name.equals("Project") || name.equals("Filter") || name.equals("Generate")) {
        noteCalls(step.node.get("simpleString").text());
      }
      children.forEach(
          child ->
              steps.add(new Step(child, step.feedsWriter && wrapper && !name.equals("Filter"))));
    }

    private void noteScan(String name) {
      Matcher text = TEXT_SCAN.matcher(name);
      if (text.matches()) {
        columnar = false;
        parses |= Set.of("csv", "json").contains(text.group(2));
      } else if (ROW_SCAN.matcher(name).matches()) {
        columnar = false;
        ownWork.add(name.replaceFirst("^(Scan \\w+).*", "$1"));
      }
    }

    private void noteCalls(String expressions) {
      for (Matcher call = CALL.matcher(expressions); call.find(); ) {
        if (!CHEAP_FUNCTION.matcher(call.group(1)).matches()) {
          ownWork.add(call.group(1));
        }
      }
    }
  }
}
