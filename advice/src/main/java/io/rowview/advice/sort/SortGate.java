package io.rowview.advice.sort;

/** What Spark's patched sort calls. */
public interface SortGate {
  /** A sort in Spark's plan has made this sorter, which is still empty. */
  void sorterMade(Object node, Object sorter);

  /** Returns whether the first so many entries of the array are sorted now. */
  boolean sort(Object timSort, Object array, int count, Object comparator);

  /** A sorter is about to give the rows of these entries of its array. */
  void lookAhead(Object sorter, int from, int to);
}
