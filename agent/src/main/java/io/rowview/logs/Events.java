package io.rowview.logs;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of Spark's event log, each of which names its event first. */
public final class Events {
  /** The event that holds a task's report. */
  public static final String OURS = "WriteTaskEvent";

  /** The event of an executor without the agent. */
  static final String NO_AGENT = "NoAgentEvent";

  private static final Pattern START = Pattern.compile("\\{ ?\"Event\" ?: ?\"([\\w.$]{1,200})\"");

  private Events() {}

  /** Whether the event that ends a SQL execution tells of an error. */
  public static boolean endsInFailure(Json executionEnd) {
    return !executionEnd.get("errorMessage").text().isEmpty();
  }

  /** The event's name, without any package; nothing for a line that is no event. */
  public static Optional<String> nameOf(String line) {
    Matcher start = START.matcher(line);
    return start.lookingAt()
        ? Optional.of(start.group(1).substring(start.group(1).lastIndexOf('.') + 1))
        : Optional.empty();
  }
}
