package io.rowview.engine.decode;

/** The ids of a dictionary. */
public final class IdSource extends ValueSource {
  private final Runs ids;

  public IdSource(Runs ids) {
    this.ids = ids;
  }

  /** Some Sparks go on where the ids end early, so none is stored unless all are there. */
  @Override
  boolean read(ScanVector target, ValuePositions places, Buffer numbers) {
    int count = places.count;
    int[] read = numbers.ints(count + 1);
    if (!(target.values() instanceof int[] ints) || !ids.read(read, 0, count)) {
      return false;
    }
    places.spread(read, ints);
    return true;
  }
}
