package io.rowview.matrix;

/** 64-bit FNV-1a. It tells builds apart and need not resist forgery, and is cheap in a cold JVM. */
final class Hash {
  private long state = 0xcbf29ce484222325L;

  Hash add(int value) {
    state = (state ^ value) * 0x100000001b3L;
    return this;
  }

  Hash add(String text) {
    long mixed = state;
    for (int i = 0; i < text.length(); i++) {
      mixed = (mixed ^ text.charAt(i)) * 0x100000001b3L;
    }
    state = mixed;
    return add(text.length());
  }

  long asLong() {
    return state;
  }

  int asInt() {
    return Long.hashCode(state);
  }
}
