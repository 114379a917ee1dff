package io.rowview.estimate;

import io.rowview.matrix.Patch;
import io.rowview.report.SavingModel;
import io.rowview.report.WriteShape;
import io.rowview.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One application's writes, by table. */
final class Application {
  String id = Words.UNKNOWN;
  String attempt = "";
  String name = "";
  double cpu;
  boolean hasDelta;
  Optional<Obstacle> obstacle = Optional.empty();
  Map<String, Sum> tables = new TreeMap<>();

  /** Of several obstacles, the one that is declared first is named. */
  void meets(Obstacle another) {
    obstacle = Optional.of(obstacle.filter(known -> known.compareTo(another) < 0).orElse(another));
  }

  Sum total() {
    Sum total = new Sum();
    tables.values().forEach(total::add);
    return total;
  }

  void rename(UnaryOperator<String> nameOf) {
    Map<String, Sum> renamed = new TreeMap<>();
    tables.forEach(
        (table, sum) -> renamed.computeIfAbsent(nameOf.apply(table), unused -> new Sum()).add(sum));
    tables = renamed;
  }

  void addWithoutPlan(Stage stage) {
    sumOf(Words.UNKNOWN, stage)
        .stockCpu
        .merge(obstacle.orElse(Obstacle.NO_PLAN), (double) stage.cpuNanos(), Double::sum);
  }

  /** Takes an outermost execution. Its map stages go to the next table that it writes. */
  void add(Query root) {
    if (root.failed) {
      return;
    }
    List<Stage> mapStages = new ArrayList<>();
    for (Query query : Stream.concat(root.nested.stream(), Stream.of(root)).toList()) {
      mapStages.addAll(query.mapStages);
      if (!query.writingStages.isEmpty()) {
        if (!query.failed) {
          addWrite(
              query,
              query.writer.or(() -> query.command).orElseGet(() -> guessAt(query, root)),
              mapStages);
        }
        mapStages.clear();
      }
    }
  }

  private void addWrite(Query query, WriteTarget target, List<Stage> mapStages) {
    Optional<Obstacle> inTheWay = obstacle.or(target::obstacle);
    if (inTheWay.isPresent()) {
      query.writingStages.forEach(
          stage ->
              sumOf(target.table(), stage)
                  .stockCpu
                  .merge(inTheWay.get(), (double) stage.cpuNanos(), Double::sum));
      return;
    }
    for (Stage stage : query.writingStages) {
      long files = query.files > 0 ? query.files / query.writingStages.size() : stage.tasks();
      WriteShape shape = stage.shape(query.operators, target.encoders(), query.valuesPerRow, files);
      sumOf(target.table(), stage).add(saving(shape, stage, Optional.of(query.operators)));
    }
    for (Stage stage : mapStages) {
      WriteShape shape = stage.shape(stage.operators().orElse(Operators.NONE), Set.of(), 0, 0);
      sumOf(target.table(), stage).add(saving(shape, stage, stage.operators()));
    }
  }

  /**
   * Delta Lake logs only the query that it writes, in an execution of its own. A stream's file sink
   * logs it as the batch.
   */
  private WriteTarget guessAt(Query query, Query root) {
    String table = query.stream.or(() -> root.stream).orElse(Words.UNKNOWN);
    if (query == root && root.stream.isPresent()) {
      return WriteTarget.served(table, Set.of(Patch.PARQUET));
    }
    return hasDelta
        ? WriteTarget.served(table, WriteTarget.DELTA)
        : WriteTarget.stock(table, Obstacle.OTHER_WRITER);
  }

  private Sum sumOf(String table, Stage stage) {
    Sum sum = tables.computeIfAbsent(table, unused -> new Sum());
    sum.cpu += (double) stage.cpuNanos();
    sum.rows += stage.rows();
    return sum;
  }

  private static Sum saving(WriteShape shape, Stage stage, Optional<Operators> operators) {
    Sum sum = new Sum();
    boolean explained = operators.filter(known -> known.ownWork().isEmpty()).isPresent();
    sum.saved = SavingModel.SHIPPED.savedOfStock(shape, (double) stage.cpuNanos(), explained);
    shape.amounts().forEach((cost, amount) -> sum.work.put(cost.term(), amount));
    operators.ifPresent(known -> sum.name(known.ownWork()));
    return sum;
  }
}
