package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;

/** A map that is not null. It prints as its unsafe form does, which is equal only to itself. */
final class MapView extends MapData {
  private final Column map;
  private final int position;

  MapView(Column map, int position) {
    this.map = map;
    this.position = position;
  }

  @Override
  public int numElements() {
    return map.lengths[position];
  }

  @Override
  public ArrayData keyArray() {
    return new ArrayView(map, 0, position);
  }

  @Override
  public ArrayData valueArray() {
    return new ArrayView(map, 1, position);
  }

  @Override
  public MapData copy() {
    return new ArrayBasedMapData(keyArray().copy(), valueArray().copy());
  }

  @Override
  public String toString() {
    return UnsafeForm.of(map, position).toString();
  }
}
