package io.rowview.engine.format.text;

/** The text of a value that a long holds. */
interface LongText {

  /**
   * Returns false, and leaves the text as it was, if only Spark's own code can render the value.
   */
  boolean tryPut(long value, Text out);

  /** The mark is empty, or one character of ASCII. */
  default LongText between(String mark) {
    if (mark.isEmpty()) {
      return this;
    }
    char character = mark.charAt(0);
    return (value, out) -> {
      out.put(character);
      if (!tryPut(value, out)) {
        out.size--;
        return false;
      }
      out.put(character);
      return true;
    };
  }

  default LongText through(Quoting quoting) {
    Text scratch = Text.of("");
    return (value, out) -> {
      scratch.size = 0;
      if (!tryPut(value, scratch)) {
        return false;
      }
      quoting.put(scratch.bytes, 0, scratch.size, out);
      return true;
    };
  }
}
