package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.orc.TypeDescription;

/** Builds a tree of fillers, whose vectors start at the size of stock's. */
record FillerFactory(BitSet unscaledDecimals, int size, Budget budget) {
  Filler<?>[] children(Shape shape, TypeDescription stored) {
    return IntStream.range(0, shape.children().size())
        .mapToObj(i -> filler(shape.child(i), stored.getChildren().get(i)))
        .toArray(Filler<?>[]::new);
  }

  private Filler<?> filler(Shape shape, TypeDescription stored) {
    Filler<?>[] children = children(shape, stored);
    return switch (stored.getCategory()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG -> new LongFiller(size);
      case FLOAT, DOUBLE -> new DoubleFiller(size);
      case STRING, BINARY -> new BytesFiller(size, budget);
      case DATE -> new DateFiller(size);
      case TIMESTAMP -> new TimestampFiller(size);
      case DECIMAL ->
          unscaledDecimals.get(stored.getId())
              ? new UnscaledDecimalFiller(size, shape)
              : new HiveDecimalFiller(size, shape);
      case STRUCT -> new StructFiller(size, children);
      case LIST ->
          new CollectionFiller(
              shape, new ListColumnVector(size, children[0].vector), children, null);
      case MAP ->
          new CollectionFiller(
              shape,
              new MapColumnVector(size, children[0].vector, children[1].vector),
              children,
              KeyOrder.of(stored.getChildren().get(0)));
      default -> throw new IllegalArgumentException("Spark does not write ORC's " + stored);
    };
  }
}
