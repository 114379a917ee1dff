package io.rowview.advice.decode;

import io.rowview.engine.decode.Buffers;

/** A call within Spark's reader whose work rowview may do. */
interface ReaderCall {
  /**
   * Fills Spark's vectors or copies of them, and returns true. Otherwise Spark's code can do the
   * work as if nothing had been tried.
   */
  boolean decode(Buffers buffers, boolean intoCopies);

  /** After decoding into Spark's vectors, moves its readers past what has been decoded. */
  void commit();

  /** After decoding into copies, whether Spark's own code has since done the same. */
  boolean matchesSpark();
}
