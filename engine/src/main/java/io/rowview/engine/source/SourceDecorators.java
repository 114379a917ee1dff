package io.rowview.engine.source;

import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The places where a task's sources can be wrapped. By default nothing is. */
public interface SourceDecorators {
  /** The rows that stand in for those of a sort, in its order. */
  default Source sorted(SortInput input, Function<SortInput, Source> sorting) {
    return sorting.apply(input);
  }

  /**
   * How a scan builds its rows, where the code above looks at only some of their fields.
   *
   * @param narrow leaves the other fields null
   * @param lookedAt finds those fields in another way than {@code narrow} did, or throws an {@link
   *     IllegalStateException}
   */
  default UnaryOperator<InternalRow> narrowing(
      StructType schema,
      UnaryOperator<InternalRow> narrow,
      UnaryOperator<InternalRow> whole,
      Supplier<Set<Integer>> lookedAt) {
    return narrow;
  }
}
