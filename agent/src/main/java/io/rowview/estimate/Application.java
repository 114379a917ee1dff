package io.rowview.estimate;

import io.rowview.matrix.Patch;
import io.rowview.report.SavingModel;
import io.rowview.report.WriteShape;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One application's writes, by table. */
final class Application {
  String id = WriteTarget.UNNAMED;
  String attempt = "";
  String name = "";
  double cpu;
  boolean hasDelta;
  Optional<Obstacle> obstacle = Optional.empty();
  final Map<String, Sum> tables = new TreeMap<>();

  Sum total() {
    Sum total = new Sum();
    tables.values().forEach(total::add);
    return total;
  }

  void addWithoutPlan(Stage stage) {
    sumOf(WriteTarget.UNNAMED, stage)
        .stockCpu
        .merge(obstacle.orElse(Obstacle.NO_PLAN), (double) stage.cpuNanos(), Double::sum);
  }

  /** The root is the outermost command that ran the query. */
  void add(Query query, Query root) {
    WriteTarget target = query.writer.or(() -> root.command).orElseGet(() -> guessAt(query, root));
    Optional<Obstacle> inTheWay = obstacle.or(target::obstacle);
    for (Stage stage : query.writingStages) {
      Sum sum = sumOf(target.table(), stage);
      if (inTheWay.isPresent()) {
        sum.stockCpu.merge(inTheWay.get(), (double) stage.cpuNanos(), Double::sum);
      } else {
        Set<String> ownWork = query.operators.ownWork();
        sum.add(saving(shapeOf(query, target, stage), stage, ownWork.isEmpty()));
        sum.name(ownWork);
      }
    }
    if (inTheWay.isEmpty() && !query.writingStages.isEmpty()) {
      for (Stage stage : query.mapStages) {
        // A log does not say which of the plan's operators a map stage runs.
        WriteShape shape = WriteShape.ofMapStage(stage.shuffledRows(), stage.mappedBytes());
        sumOf(target.table(), stage).add(saving(shape, stage, false));
      }
    }
  }

  /** Delta Lake and the file sink of streams log only the query that they write. */
  private WriteTarget guessAt(Query query, Query root) {
    Optional<String> stream = query.stream.or(() -> root.stream);
    if (hasDelta) {
      return WriteTarget.served(stream.orElse(WriteTarget.UNNAMED), WriteTarget.DELTA);
    }
    return stream
        .map(sink -> WriteTarget.served(sink, Set.of(Patch.PARQUET)))
        .orElseGet(() -> WriteTarget.stock(WriteTarget.UNNAMED, Obstacle.OTHER_WRITER));
  }

  private Sum sumOf(String table, Stage stage) {
    Sum sum = tables.computeIfAbsent(table, unused -> new Sum());
    sum.cpu += (double) stage.cpuNanos();
    sum.rows += stage.rows();
    return sum;
  }

  private static WriteShape shapeOf(Query query, WriteTarget target, Stage stage) {
    Operators operators = query.operators;
    Set<Patch> patches = EnumSet.copyOf(target.encoders());
    if (operators.sorts()) {
      patches.add(Patch.GROUP);
    }
    if (operators.parses()) {
      patches.add(Patch.PARSE);
    }
    if (stage.shuffledRows() > 0) {
      patches.add(Patch.SHUFFLE);
    }
    return new WriteShape(
        new WriteShape.Input(operators.columnar() ? 0 : stage.inputBytes(), stage.shuffledRows()),
        stage.rows(),
        query.valuesPerRow,
        stage.bytes(),
        query.files > 0 ? query.files / query.writingStages.size() : stage.tasks(),
        patches);
  }

  private static Sum saving(WriteShape shape, Stage stage, boolean explained) {
    Sum sum = new Sum();
    sum.saved = SavingModel.SHIPPED.savedOfStock(shape, (double) stage.cpuNanos(), explained);
    shape.amounts().forEach((cost, amount) -> sum.work.put(cost.term(), amount));
    return sum;
  }
}
