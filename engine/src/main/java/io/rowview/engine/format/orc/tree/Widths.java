package io.rowview.engine.format.orc.tree;

import org.apache.orc.impl.SerializationUtils;

/** The 32 bit widths that a run's header can name, as tables made from ORC's own functions. */
final class Widths {
  static final int CODES = 32;

  private static final int[] AT_LEAST = new int[Long.SIZE + 1];
  private static final int[] ALIGNED = new int[Long.SIZE + 1];
  private static final int[] CODE = new int[Long.SIZE + 1];
  private static final int[] OF_CODE = new int[CODES];

  static {
    SerializationUtils orc = new SerializationUtils();
    for (int bits = 0; bits <= Long.SIZE; bits++) {
      AT_LEAST[bits] = orc.getClosestFixedBits(bits);
      ALIGNED[bits] = orc.getClosestAlignedFixedBits(bits);
      CODE[bits] = orc.encodeBitWidth(bits);
      OF_CODE[CODE[bits]] = AT_LEAST[bits];
    }
  }

  private Widths() {}

  /** The narrowest width that holds an unsigned value. */
  static int of(long value) {
    return AT_LEAST[Long.SIZE - Long.numberOfLeadingZeros(value)];
  }

  static int atLeast(int bits) {
    return AT_LEAST[bits];
  }

  static int atMost(int bits) {
    return AT_LEAST[bits] == bits ? bits : OF_CODE[CODE[bits] - 1];
  }

  /** The next width that divides a byte or is made of bytes. */
  static int aligned(int width) {
    return ALIGNED[width];
  }

  static int code(int width) {
    return CODE[width];
  }

  static int ofCode(int code) {
    return OF_CODE[code];
  }
}
