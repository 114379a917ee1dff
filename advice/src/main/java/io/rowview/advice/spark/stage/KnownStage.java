package io.rowview.advice.spark.stage;

import io.rowview.advice.spark.rewrite.StageProof;
import io.rowview.engine.column.Shape;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** What this executor has learnt of one stage's code, over all the tasks that have run it. */
final class KnownStage {
  /**
   * A proof and a compilation take tens of milliseconds, so a stage gets them once it has had about
   * a batch of rows.
   */
  static final int ROWS_WORTH_REWRITING = 4000;

  /** The sources that are remembered have no more characters than this, or are one. */
  private static final int MOST_CHARACTERS = 1 << 19;

  private record Key(String source, DataType schema, boolean beneathSort) {}

  private static final Map<Key, KnownStage> RECENT = new LinkedHashMap<>(16, 0.75f, true);
  private static long characters;

  private final Key key;
  private final Shape row;
  private final AtomicLong rowsSeen = new AtomicLong();
  private StageProof.@Nullable Verdict verdict;

  private KnownStage(Key key, Shape row) {
    this.key = key;
    this.row = row;
  }

  static synchronized KnownStage of(String source, Shape row, boolean beneathSort) {
    KnownStage known =
        RECENT.computeIfAbsent(
            new Key(source, row.type(), beneathSort),
            key -> {
              characters += source.length();
              return new KnownStage(key, row);
            });
    for (var oldest = RECENT.keySet().iterator();
        characters > MOST_CHARACTERS && RECENT.size() > 1;
        oldest.remove()) {
      characters -= oldest.next().source.length();
    }
    return known;
  }

  void saw(long rows) {
    rowsSeen.addAndGet(rows);
  }

  /** How many more rows it must have before it is worth rewriting. */
  long rowsToWaitFor() {
    return Math.max(0, ROWS_WORTH_REWRITING - rowsSeen.get());
  }

  synchronized StageProof.Verdict verdict() {
    if (verdict == null) {
      verdict = StageProof.of(key.source, row, key.beneathSort);
    }
    return verdict;
  }

  /** Spark keeps the class in its own cache. If it does not compile, the proof is withdrawn. */
  Optional<GeneratedClass> compile(StageProof proof, boolean wholeRows) {
    try {
      return Optional.of(
          CodeGenerator.compile(
                  new CodeAndComment(
                      proof.variant(wholeRows), scala.collection.immutable.Map$.MODULE$.empty()))
              ._1());
    } catch (Exception failure) {
      synchronized (this) {
        verdict = new StageProof.Verdict(Optional.empty(), "the rewritten stage does not compile");
      }
      return Optional.empty();
    }
  }
}
