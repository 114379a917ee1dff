package io.rowview.engine.decode;

/** The values of a page. */
public abstract sealed class ValueSource permits IdSource, PlainSource {
  /**
   * Stores the next values, and leaves other positions as they are. If it returns false, it may
   * have stored some of them, and has changed no count.
   */
  abstract boolean read(ScanVector target, ValuePositions places, Buffer numbers);
}
