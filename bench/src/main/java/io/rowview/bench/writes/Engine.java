package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Does one trial, again and again. */
interface Engine {
  /** The part that is timed. The output folder does not exist yet. */
  void run(Path output) throws SQLException;

  /**
   * Fails unless the last run took this arm's path.
   *
   * @return whether a patch declined, as it may where it would be slower
   */
  boolean check(Path output) throws IOException;
}
