package io.rowview.plan.stage;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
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
record CoalescedRows(Sources sources, Iterator<InternalRow> rows) implements Source {
  private static final String CURRENT = "cur";

  /** Its class, if a trial shows that it keeps the current inner iterator where we look for it. */
  private static final Optional<Class<?>> TYPE = find();

  static Optional<Source> of(Sources sources, Iterator<InternalRow> rows) {
    return TYPE.filter(type -> type == rows.getClass())
        .map(unused -> new CoalescedRows(sources, rows));
  }

  @Override
  public boolean mayGiveColumns() {
    return true;
  }

  /**
   * Each partition's first row goes through the outer iterator, which may have noted that it has
   * one.
   */
  @Override
  @SuppressWarnings("unchecked") // The inner iterators have the outer's elements.
  public void drain(ReadRequest request) {
    if (!request.takesColumns()) {
      request.writeAll(rows);
      return;
    }
    while (rows.hasNext()) {
      request.write(rows.next());
      sources
          .behind((Iterator<InternalRow>) DynamicMembers.field(rows, CURRENT).orElseThrow())
          .drain(request);
      // A stage would report its time again, if it were asked again.
      DynamicMembers.setField(rows, CURRENT, Iterator$.MODULE$.empty());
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
