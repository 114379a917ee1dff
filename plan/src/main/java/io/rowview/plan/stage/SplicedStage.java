package io.rowview.plan.stage;

import io.rowview.engine.splice.SpliceWatcher;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.rewrite.SplicedVariant;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.jspecify.annotations.Nullable;

/** A stage that reads rows, which goes on with splices once this executor has seen enough of it. */
final class SplicedStage {
  /** Going in or coming out. A proof and a compilation take tens of milliseconds. */
  private static final int ROWS_WORTH_SPLICING = 16_000;

  private static final RecentStages<SplicedStage> KNOWN = new RecentStages<>();

  private record Compiled(
      GeneratedClass variant, List<BiPredicate<UnsafeRowWriter, InternalRow>> splices) {}

  private final AtomicLong rowsSeen = new AtomicLong();
  private boolean readsOtherRows;
  private boolean tried;
  private @Nullable Compiled compiled;
  private @Nullable String obstacle;

  private SplicedStage() {}

  static void watch(GeneratedStage stage, Task task, Optional<SpliceWatcher> watcher) {
    SplicedStage known = KNOWN.of(stage, watcher.isPresent(), source -> new SplicedStage());
    if (!known.isSmall()) {
      known.takeOver(stage, task, watcher);
      return;
    }
    // Beneath a sort the stage runs to its end in one call, and its input counts for later tasks.
    stage.watchInput(known::sawInput);
    stage.beforeEachRow(
        () -> {
          boolean waits = known.rowsSeen.incrementAndGet() < ROWS_WORTH_SPLICING;
          if (!waits) {
            known.takeOver(stage, task, watcher);
          }
          return waits;
        });
  }

  private boolean isSmall() {
    return rowsSeen.get() < ROWS_WORTH_SPLICING;
  }

  private void sawInput(Object row) {
    if (isSmall()) {
      rowsSeen.incrementAndGet();
      readsOtherRows |= !(row instanceof UnsafeRow);
    }
  }

  private synchronized void takeOver(
      GeneratedStage stage, Task task, Optional<SpliceWatcher> watcher) {
    if (!tried && !readsOtherRows) {
      tried = true;
      compile(stage, watcher.isPresent());
    }
    if (obstacle != null) {
      task.declined(Patch.SPLICE, Reason.NOT_PASS_THROUGH, obstacle);
    } else if (compiled != null) {
      LongConsumer fallbacks = task.counters().fallbacksOf(Patch.SPLICE);
      stage.continueIn(compiled.variant);
      stage.setState(SplicedVariant.SPLICES, compiled.splices.toArray(new BiPredicate<?, ?>[0]));
      stage.setState(SplicedVariant.FALLBACKS, fallbacks);
      watcher.ifPresent(found -> stage.setState(SplicedVariant.WATCHER, found));
      task.used(Patch.SPLICE);
    }
  }

  private void compile(GeneratedStage stage, boolean verified) {
    try {
      compiled =
          SplicedVariant.of(stage.source(), verified)
              .map(
                  rewritten -> new Compiled(stage.compile(rewritten.source()), rewritten.splices()))
              .orElse(null);
    } catch (Exception | LinkageError | StackOverflowError failure) {
      // Spark's message has the compiler's on its first line.
      obstacle =
          "the stage cannot be rewritten: "
              + String.valueOf(failure.getMessage()).split("\n", 2)[0];
    }
  }
}
