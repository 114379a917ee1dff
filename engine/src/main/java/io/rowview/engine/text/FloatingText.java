package io.rowview.engine.text;

/** Finite floats and doubles, in the digits of the running JDK. Java 19 changed some of those. */
final class FloatingText {
  private static final int SHORT_SCALE = 6;
  private static final double SHORT_UNITS = 1e6;

  private final StringBuilder digits = new StringBuilder();

  boolean tryPutFloat(long bits, Text out) {
    float value = Float.intBitsToFloat((int) bits);
    digits.setLength(0);
    return Float.isFinite(value) && put(digits.append(value), out);
  }

  boolean tryPutDouble(long bits, Text out) {
    double value = Double.longBitsToDouble(bits);
    digits.setLength(0);
    return tryPutShort(value, out) || (Double.isFinite(value) && put(digits.append(value), out));
  }

  /** Every JDK prints the double that is nearest to a short decimal as that decimal. */
  private static boolean tryPutShort(double value, Text out) {
    double size = Math.abs(value);
    double units = Math.rint(value * SHORT_UNITS);
    boolean plain = (size >= 1e-3 && size < 1e7) || Double.doubleToRawLongBits(value) == 0;
    if (!plain || units / SHORT_UNITS != value) {
      return false;
    }
    Digits.tryPutDecimal((long) units, SHORT_SCALE, out);
    while (out.bytes[out.size - 1] == '0' && out.bytes[out.size - 2] != '.') {
      out.size--;
    }
    return true;
  }

  private static boolean put(StringBuilder ascii, Text out) {
    int length = ascii.length();
    out.reserve(length);
    for (int i = 0; i < length; i++) {
      out.bytes[out.size + i] = (byte) ascii.charAt(i);
    }
    out.size += length;
    return true;
  }
}
