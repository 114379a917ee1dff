package io.rowview.engine.chunk;

/** What stops the decoder. The library's own reader then goes on, or fails as it does in stock. */
public final class Undecodable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Undecodable(String what) {
    super(what, null, false, false);
  }

  public static void unless(boolean sound, String what) {
    if (!sound) {
      throw new Undecodable(what);
    }
  }
}
