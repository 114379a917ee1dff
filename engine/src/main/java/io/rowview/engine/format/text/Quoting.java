package io.rowview.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** How a format writes a string. */
interface Quoting {
  /** The bytes need not be valid UTF-8. */
  void put(byte[] bytes, int from, int to, Text out);

  /**
   * What stands on both sides of every text of these characters that neither starts nor ends with a
   * blank. Nothing if such a text may need more than that.
   */
  Optional<String> markAround(String characters);

  default void put(String text, Text out) {
    byte[] bytes = text.getBytes(UTF_8);
    put(bytes, 0, bytes.length, out);
  }

  /** For bytes that are not valid, as the JDK decodes them. */
  default void putDecoded(byte[] bytes, int from, int to, Text out) {
    out.reserve(to - from);
    put(new String(bytes, from, to - from, UTF_8), out);
  }
}
