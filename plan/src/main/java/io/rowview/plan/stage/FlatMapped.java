package io.rowview.plan.stage;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.plan.RowFeed;
import io.rowview.reflect.DynamicMembers;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.Iterator$;

/**
 * Scala's {@code flatMap} iterator, with which {@code coalesce} hands on the rows of one partition
 * after another.
 */
final class FlatMapped {
  private static final String CURRENT = "cur";

  /** Its class, if a trial shows that it keeps the current inner iterator where we look for it. */
  private static final Optional<Class<?>> TYPE = find();

  private FlatMapped() {}

  static boolean is(Iterator<?> rows) {
    return TYPE.isPresent() && TYPE.get() == rows.getClass();
  }

  /**
   * Hands the rest of each inner iterator to the feed. Each one's first row goes through the outer,
   * which may have noted that it has one.
   */
  @SuppressWarnings("unchecked") // The inner iterators have the outer's elements.
  static void drain(Iterator<InternalRow> outer, ReadRequest reading, RowFeed feed) {
    while (outer.hasNext()) {
      reading.write(outer.next());
      feed.drain(
          (Iterator<InternalRow>) DynamicMembers.field(outer, CURRENT).orElseThrow(), reading);
      // A stage would report its time again, if it were asked again.
      DynamicMembers.setField(outer, CURRENT, Iterator$.MODULE$.empty());
    }
  }

  private static Optional<Class<?>> find() {
    Iterator<Object> inner = Iterator$.MODULE$.single(1);
    Function1<Object, Iterator<Object>> expand = unused -> inner;
    Iterator<?> outer =
        (Iterator<?>)
            DynamicMembers.call(
                ((scala.collection.Iterable<?>) Seqs.of(List.of(0))).iterator(), "flatMap", expand);
    return outer.hasNext() && DynamicMembers.field(outer, CURRENT).orElse(null) == inner
        ? Optional.of(outer.getClass())
        : Optional.empty();
  }
}
