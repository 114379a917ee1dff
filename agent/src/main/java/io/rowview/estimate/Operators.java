package io.rowview.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the last stage of a plan does before its write.
 *
 * @param columnar whether no scan in the stage parses text
 * @param parses whether one reads CSV or JSON
 * @param sorts whether a sort feeds the writer
 * @param ownWork the operators and functions whose cost no log can tell
 */
record Operators(boolean columnar, boolean parses, boolean sorts, Set<String> ownWork) {
  private static final Pattern STAGE_BOUNDARY =
      Pattern.compile(".*(Exchange|QueryStage|Subquery).*");
  private static final Pattern WRAPPER =
      Pattern.compile(
          "AdaptiveSparkPlan|ResultQueryStage|TableCacheQueryStage|WholeStageCodegen.*|InputAdapter|ColumnarToRow"
              + "|AQEShuffleRead|WriteFiles|Coalesce|Union|Project|Filter|Sample|CollectMetrics");
  private static final Pattern JOIN_OR_EXPLODE = Pattern.compile("Broadcast.*Join|Generate");
  private static final Pattern SCAN = Pattern.compile("(Batch)?Scan .*|InMemoryTableScan");
  private static final Pattern TEXT_SCAN =
      Pattern.compile("(Batch)?Scan (csv|json|text|xml|avro)\\b.*");
  private static final Pattern ROW_SCAN = Pattern.compile("Scan (?!parquet|orc|In-memory).*");
  private static final Pattern CALL = Pattern.compile("\\b([A-Za-z]\\w{1,60})\\(");
  private static final Pattern CHEAP_FUNCTION =
      Pattern.compile(
          "(ansi_|try_)?cast|is(not)?null|assertnotnull|known\\w+|coalesce|empty2null|nvl|decimal|(var)?char"
              + "|year|quarter|month|day(of\\w+)?|hour|date_?(add|sub|diff)|to_date|trunc|size|length|concat|substr(ing)?"
              + "|upper|lower|trim|startswith|endswith|contains|round|abs|floor|ceil|greatest|least|pmod|hash|rand"
              + "|(named_)?struct|array|(pos)?explode|checkoverflow\\w*|dynamicpruningexpression",
          Pattern.CASE_INSENSITIVE);
  static final int MOST_NAMED = 5;

  /** The node is the one that feeds the write. */
  static Operators of(Json node) {
    Walk walk = new Walk();
    walk.visit(node, true);
    return new Operators(
        walk.columnar,
        walk.parses,
        walk.sorts,
        new TreeSet<>(walk.ownWork.stream().distinct().limit(MOST_NAMED).toList()));
  }

  private static final class Walk {
    final List<String> ownWork = new ArrayList<>();
    boolean columnar = true;
    boolean parses;
    boolean sorts;

    /** Top says that all operators above only project. */
    void visit(Json node, boolean top) {
      String name = node.get("nodeName").text().strip();
      boolean wrapper = WRAPPER.matcher(name).matches();
      if (!wrapper && STAGE_BOUNDARY.matcher(name).matches()) {
        return;
      }
      if (SCAN.matcher(name).matches()) {
        Matcher text = TEXT_SCAN.matcher(name);
        if (text.matches()) {
          columnar = false;
          parses |= Set.of("csv", "json").contains(text.group(2));
        } else if (ROW_SCAN.matcher(name).matches()) {
          columnar = false;
          ownWork.add(name.replaceFirst("^(Scan \\w+).*", "$1"));
        }
        return;
      }
      boolean sortsForWrite = top && name.equals("Sort");
      boolean priced = wrapper || sortsForWrite || JOIN_OR_EXPLODE.matcher(name).matches();
      sorts |= sortsForWrite;
      if (!priced) {
        ownWork.add(name);
      } else if (name.equals("Project") || name.equals("Filter") || name.equals("Generate")) {
        noteCalls(node.get("simpleString").text());
      }
      for (Json child : node.get("children").items()) {
        visit(child, top && wrapper && !name.equals("Filter"));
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
