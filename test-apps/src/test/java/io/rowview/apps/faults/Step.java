package io.rowview.apps.faults;

/** A point in a write at which a fault can strike. */
public enum Step {
  /** The Arrow source is asked for a batch. */
  READ,
  /** The commit protocol is asked for a file's name. */
  NAME,
  OPEN,
  WRITE,
  CLOSE,
  COMMIT
}
