package io.rowview.advice.sort;

/** What Spark's patched sort calls. */
public interface SortGate {
  /** A sort in Spark's plan has made this sorter, which is still empty. */
  void sorterMade(Object node, Object sorter);

  /** Returns whether the first so many entries of the array are sorted now. */
  boolean sort(Object timSort, Object array, int count, Object comparator);
}
