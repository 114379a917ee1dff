package io.rowview.advice.text;

/** What the patched code of Spark's text formats calls. */
public interface TextGate {
  /** Returns the stream that the format's writer is to use. */
  Object textStreamOpened(Object stream, Object path);
}
