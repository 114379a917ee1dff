package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.GetterReader;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;

/** Puts a row that is too large to be turned into columns whole into the batch, slice by slice. */
final class SliceFiller {
  private static final IntUnaryOperator IN_ORDER = IntUnaryOperator.identity();

  private final GetterReader reader = GetterReader.forRows();
  private int[] fromZero = {};

  void fillFields(Filler<?>[] fillers, Shape struct, InternalRow row, int at) {
    for (int i = 0; i < fillers.length; i++) {
      int field = i;
      fill(fillers[i], struct.child(i), row, unused -> field, 1, at);
    }
  }

  /** Puts the value with the ordinal for {@code i} at {@code at + i}. */
  private void fill(
      Filler<?> filler,
      Shape shape,
      SpecializedGetters source,
      IntUnaryOperator ordinals,
      int count,
      int at) {
    Column slice = new Column(shape);
    for (int done = 0; done < count; ) {
      if (source.isNullAt(ordinals.applyAsInt(done))) {
        filler.vector.noNulls = false;
        filler.vector.isNull[at + done++] = true;
        continue;
      }
      int sliced = reader.fillSlice(slice, source, ordinals, done, count);
      if (sliced == 0) {
        fillParts(filler, shape, source, ordinals.applyAsInt(done), at + done);
      } else {
        if (fromZero.length < sliced) {
          fromZero = IntStream.range(0, sliced).toArray();
        }
        filler.fill(slice, fromZero, sliced, at + done, false);
      }
      done += Math.max(1, sliced);
    }
  }

  /** The value is not null. */
  private void fillParts(
      Filler<?> filler, Shape shape, SpecializedGetters source, int ordinal, int at) {
    if (filler instanceof StructFiller struct) {
      fillFields(struct.fields, shape, source.getStruct(ordinal, struct.fields.length), at);
      return;
    }
    CollectionFiller collection = (CollectionFiller) filler;
    if (collection.keyOrder != null) {
      fillMap(collection, collection.keyOrder, shape, source.getMap(ordinal), at);
      return;
    }
    ArrayData array = source.getArray(ordinal);
    int first = collection.place(at, array.numElements());
    fill(collection.children[0], shape.child(0), array, IN_ORDER, array.numElements(), first);
  }

  /** The keys must be sorted, so they are read whole. They take less than stock's tree of them. */
  private void fillMap(CollectionFiller filler, KeyOrder order, Shape shape, MapData map, int at) {
    ArrayData given = map.keyArray();
    Column keyColumn = new Column(shape.child(0));
    keyColumn.reserve(given.numElements());
    for (int i = 0; i < given.numElements(); i++) {
      reader.tryAppend(keyColumn, given, i, Long.MAX_VALUE);
    }
    int[] keys = IntStream.range(0, given.numElements()).toArray();
    int[] values = new int[keys.length];
    int kept = order.arrange(keyColumn, keys, values, 0, keys.length);
    int first = filler.place(at, kept);
    fill(filler.children[0], shape.child(0), given, i -> keys[i], kept, first);
    fill(filler.children[1], shape.child(1), map.valueArray(), i -> values[i], kept, first);
  }
}
