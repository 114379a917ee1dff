package io.rowview.advice.decode;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The advice that is inlined into Spark's vectorized Parquet reader. */
final class DecodeHooks {
  private DecodeHooks() {}

  /** Spark has made the reader of one column chunk, which has read no page but the dictionary. */
  static final class ColumnOpened {
    @Advice.OnMethodExit
    static void exit(@Advice.FieldValue("pageReader") Object pages) {
      Gates.to(DecodeGate.class).columnOpened(pages);
    }
  }

  /** Spark's reader of levels is about to decode the part of a page that falls into its batch. */
  static final class Piece {
    @Advice.OnMethodEnter(skipOn = Boolean.class)
    static @Nullable Object enter(
        @Advice.This Object levelReader, @Advice.AllArguments Object[] arguments) {
      return Gates.to(DecodeGate.class).decodePiece(levelReader, arguments);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Enter @Nullable Object outcome) {
      if (outcome instanceof Runnable check) {
        check.run();
      }
    }
  }

  /** Spark's reader is about to assemble a struct, list or map, whose children are complete. */
  static final class Assembly {
    @Advice.OnMethodEnter(skipOn = Boolean.class)
    static @Nullable Object enter(
        @Advice.FieldValue("column") Object column,
        @Advice.FieldValue("vector") Object vector,
        @Advice.FieldValue("repetitionLevels") @Nullable Object repetitions,
        @Advice.FieldValue("definitionLevels") @Nullable Object definitions) {
      return Gates.to(DecodeGate.class).assemble(column, vector, repetitions, definitions);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Enter @Nullable Object outcome) {
      if (outcome instanceof Runnable check) {
        check.run();
      }
    }
  }
}
