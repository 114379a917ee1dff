package io.rowview.advice.sort;

import io.rowview.advice.gate.Gates;
import io.rowview.engine.pointer.LookAhead;
import net.bytebuddy.asm.Advice;

/** The advice that is inlined into Spark's sort. */
final class SortHooks {
  private SortHooks() {}

  static final class CreateSorter {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object node, @Advice.Return Object sorter) {
      Gates.to(SortGate.class).sorterMade(node, sorter);
    }
  }

  /** A sorter sorts all that it holds, at the end of its input and before each spill. */
  static final class Sort {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.This Object timSort,
        @Advice.Argument(0) Object array,
        @Advice.Argument(1) int from,
        @Advice.Argument(2) int to,
        @Advice.Argument(3) Object comparator) {
      return from == 0 && Gates.to(SortGate.class).sort(timSort, array, to, comparator);
    }
  }

  /** The position and the offset count longs, of which an entry has two. */
  static final class LoadNext {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.FieldValue("this$0") Object sorter,
        @Advice.FieldValue("numRecords") int rows,
        @Advice.FieldValue("offset") int offset,
        @Advice.FieldValue("position") int position) {
      int next = position / 2;
      if (next % LookAhead.ROWS == 0
          && rows >= LookAhead.FEWEST_ROWS
          && rows - next >= LookAhead.ROWS) {
        Gates.to(SortGate.class)
            .lookAhead(sorter, offset / 2 + next, offset / 2 + next + LookAhead.ROWS);
      }
    }
  }
}
