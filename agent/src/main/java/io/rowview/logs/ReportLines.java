package io.rowview.logs;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.rowview.report.TaskReport;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the tasks in report files and event logs, and counts the lines that it cannot use. */
public final class ReportLines extends LineSink {
  public static final int LONGEST_LINE = 1 << 20;

  private static final int TASKS_IN_A_SET = 1 << 12;

  /** An application numbers its tasks from 0, so a bit for each takes little room. */
  private record Seen(boolean inEventLog, String application, long range) {}

  private final Map<Seen, BitSet> seen = new HashMap<>();
  private final Consumer<TaskReport> tasks;
  private boolean sawEvents;

  public ReportLines(Consumer<TaskReport> tasks) {
    super(LONGEST_LINE);
    this.tasks = tasks;
  }

  @Override
  protected void line(String text) {
    Optional<String> event = Events.nameOf(text);
    sawEvents |= event.isPresent();
    if (event.isEmpty() || event.get().equals(Events.OURS)) {
      (event.isEmpty() ? Optional.of(text) : reportIn(text))
          .flatMap(TaskReport::parse)
          .ifPresentOrElse(task -> take(task, event.isPresent()), this::torn);
    }
  }

  private static Optional<String> reportIn(String event) {
    try {
      return Optional.ofNullable(JsonParser.parseString(event).getAsJsonObject().get("report"))
          .filter(JsonElement::isJsonPrimitive)
          .map(JsonElement::getAsString);
    } catch (JsonParseException torn) {
      return Optional.empty();
    }
  }

  /** A task that is both in a report file and in an event log counts once. */
  private void take(TaskReport task, boolean inEventLog) {
    String application = task.attempt().application();
    long range = task.attempt().task() / TASKS_IN_A_SET;
    int bit = (int) (task.attempt().task() % TASKS_IN_A_SET);
    BitSet others = seen.get(new Seen(!inEventLog, application, range));
    if (task.isWrite() && (others == null || !others.get(bit))) {
      seen.computeIfAbsent(new Seen(inEventLog, application, range), unused -> new BitSet())
          .set(bit);
      tasks.accept(task);
    }
  }

  @Override
  protected void oversized(String start) {
    if (Events.nameOf(start).orElse(Events.OURS).equals(Events.OURS)) {
      super.oversized(start);
    }
  }

  public boolean sawEvents() {
    return sawEvents;
  }
}
