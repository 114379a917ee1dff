package io.rowview.engine.decode;

/** All that decoding needs besides the vectors. One thread uses them at a time. */
public final class Buffers {
  /** Spark's code does larger pieces, for which it needs no buffer. */
  static final int MOST_NUMBERS = 1 << 19;

  public final Buffer repetitionRun = new Buffer();
  public final Buffer definitionRun = new Buffer();
  public final Buffer idRun = new Buffer();
  final Buffer levels = new Buffer();
  final Buffer numbers = new Buffer();
  final Buffer positions = new Buffer();

  public long bytes() {
    return repetitionRun.bytes()
        + definitionRun.bytes()
        + idRun.bytes()
        + levels.bytes()
        + numbers.bytes()
        + positions.bytes();
  }
}
