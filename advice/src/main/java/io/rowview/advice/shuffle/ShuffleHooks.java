package io.rowview.advice.shuffle;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The advice that is inlined into Spark's shuffle. */
@SuppressWarnings("UnusedVariable") // An assignment is inlined, and replaces Spark's own value.
final class ShuffleHooks {
  private ShuffleHooks() {}

  /** Spark 4 computes a map task's RDDs before it makes the writer, and Spark 3.5 after. */
  static final class Compute {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object rdd) {
      Gates.to(ShuffleGate.class).beforeCompute(rdd);
    }
  }

  static final class WriteRecords {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This Object writer,
        @Advice.Argument(value = 0, readOnly = false, typing = DYNAMIC) Object records) {
      records = Gates.to(ShuffleGate.class).recordsFor(writer, records);
    }
  }

  static final class DrawSample {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Object enter(
        @Advice.Argument(0) Object keys,
        @Advice.Argument(1) int size,
        @Advice.Argument(2) long seed,
        @Advice.Argument(3) Object classTag) {
      return Gates.to(ShuffleGate.class).drawSample(keys, size, seed, classTag);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter @Nullable Object ours,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object sample) {
      if (ours != null) {
        sample = ours;
      }
    }
  }

  /** Delta Lake's optimized write has a reader of its own, which comes this way too. */
  static final class OpenBlock {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Object stream,
        @Advice.FieldValue("org$apache$spark$sql$execution$UnsafeRowSerializerInstance$$numFields")
            int fields,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object deserializer) {
      deserializer = Gates.to(ShuffleGate.class).blockOpened(deserializer, stream, fields);
    }
  }

  static final class ReadShuffle {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This Object rdd, @Advice.Return(readOnly = false, typing = DYNAMIC) Object rows) {
      rows = Gates.to(ShuffleGate.class).shuffleOpened(rdd, rows);
    }
  }
}
