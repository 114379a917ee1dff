package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Does one workload, again and again. */
interface Engine {
  /** What comes before each run, and is not timed. The output folder does not exist yet. */
  default void prepare(Path output) throws IOException {}

  /** The part that is timed. */
  void run(Path output) throws IOException, SQLException;

  /**
   * Fails unless the last run took this arm's path.
   *
   * @return whether a patch declined, as it may where it would be slower
   */
  boolean check(Path output) throws IOException;

  /** The CPU time that the last run spent outside Spark on the work of a task. */
  default long ownTaskNanos() {
    return 0;
  }
}
