package io.rowview.engine.format.text;

/** Finite floats and doubles, in the digits of the running JDK. Java 19 changed some of those. */
final class FloatingText {
  private static final int SHORT_SCALE = 6;
  private static final double SHORT_UNITS = 1e6;

  private FloatingText() {}

  static boolean tryPutFloat(long bits, Text out) {
    float value = Float.intBitsToFloat((int) bits);
    return Float.isFinite(value) && put(Float.toString(value), out);
  }

  static boolean tryPutDouble(long bits, Text out) {
    double value = Double.longBitsToDouble(bits);
    return tryPutShort(value, out) || (Double.isFinite(value) && put(Double.toString(value), out));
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

  @SuppressWarnings("deprecation") // It copies the low byte of each character, which suits ASCII.
  private static boolean put(String ascii, Text out) {
    int length = ascii.length();
    out.reserve(length);
    ascii.getBytes(0, length, out.bytes, out.size);
    out.size += length;
    return true;
  }
}
