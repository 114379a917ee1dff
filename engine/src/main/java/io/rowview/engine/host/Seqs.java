package io.rowview.engine.host;

import java.util.ArrayList;
import java.util.List;
import scala.collection.Iterator;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.Nil$;

/**
 * Scala's sequences. Spark's {@code Seq} is one class under Scala 2.12 and another under 2.13, so
 * it passes through our code as an {@code Object}.
 */
public final class Seqs {
  private Seqs() {}

  public static <T> List<T> toList(Object seq, Class<T> elementType) {
    List<T> list = new ArrayList<>();
    Iterator<?> elements = ((scala.collection.Iterable<?>) seq).iterator();
    while (elements.hasNext()) {
      list.add(elementType.cast(elements.next()));
    }
    return list;
  }

  /** An immutable list, which is a {@code Seq} under both. */
  @SuppressWarnings("unchecked") // Java cannot see that the empty list has every element type.
  public static Object of(List<?> elements) {
    var list = (scala.collection.immutable.List<Object>) (Object) Nil$.MODULE$;
    for (int i = elements.size() - 1; i >= 0; i--) {
      list = new $colon$colon<>(elements.get(i), list);
    }
    return list;
  }
}
