package io.rowview.engine.task;

import io.rowview.engine.host.TaskSlots;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import io.rowview.runtime.Settings;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one task attempt may do, decided before its first row.
 *
 * @param denials the patches that may not run, each with {@code code: detail}
 * @param arm what the task is in the measuring of the saving
 * @param runner the table format that runs the task in Spark's place
 */
public record TaskPolicy(
    Installation installation,
    Map<Patch, String> denials,
    int wantedWriters,
    boolean verified,
    double verifiedShare,
    Arm arm,
    Optional<TableFormat> runner) {
  /** A task takes no part without {@code control}, or where it must run stock. */
  enum Arm {
    NONE,
    CONTROL,
    PATCHED
  }

  /** Attempts count from 0. Spark allows four, so a fault of ours leaves stock two tries. */
  private static final int FIRST_STOCK_ATTEMPT = 2;

  /**
   * The draw is uniform in [0, 1). The verified share lies at its low end, and the controls at its
   * high end.
   */
  static TaskPolicy decide(
      Installation installation, Map<String, String> session, int attempt, double draw) {
    Settings settings;
    try {
      settings = installation.settings().withSession(session);
    } catch (IllegalArgumentException bad) {
      String message = String.valueOf(bad.getMessage());
      Log.warnOnce(message, message + ". This session's writes run stock.");
      return stock(installation, Reason.BAD_SETTING.because(message));
    }
    // A retry may land on any executor, and cannot know whether a mismatch failed the last attempt.
    if (attempt >= (settings.verify() > 0 ? 1 : FIRST_STOCK_ATTEMPT)) {
      return stock(installation, Reason.RETRY.because("attempt " + (attempt + 1) + " runs stock"));
    }
    Map<Patch, String> denials = new EnumMap<>(Patch.class);
    boolean control = draw >= 1 - settings.control();
    boolean anyAllowed = false;
    for (Patch patch : Patch.values()) {
      Optional<String> refusal = installation.refusal(patch);
      if (refusal.isPresent()) {
        denials.put(patch, Reason.UNKNOWN_BUILD.because(refusal.get()));
      } else if (!installation.isOn(patch)) {
        denials.put(patch, Reason.SWITCHED_OFF.because("by the agent's arguments"));
      } else if (!settings.patches().contains(patch)) {
        denials.put(patch, Reason.SWITCHED_OFF.because("by the session's settings"));
      } else if (control) {
        denials.put(patch, Reason.CONTROL.because("drawn to run stock"));
      } else {
        anyAllowed |= patch.kind() != Patch.Kind.STANDALONE;
      }
    }
    return new TaskPolicy(
        installation,
        denials,
        settings.writers(),
        anyAllowed && draw < settings.verify(),
        settings.verify(),
        control ? Arm.CONTROL : settings.control() > 0 ? Arm.PATCHED : Arm.NONE,
        Optional.empty());
  }

  private static TaskPolicy stock(Installation installation, String why) {
    Map<Patch, String> denials = new EnumMap<>(Patch.class);
    for (Patch patch : Patch.values()) {
      denials.put(patch, why);
    }
    return new TaskPolicy(installation, denials, 1, false, 0, Arm.NONE, Optional.empty());
  }

  TaskPolicy under(TableFormat table) {
    Map<Patch, String> more = new EnumMap<>(denials);
    table
        .refusal()
        .ifPresent(why -> more.putIfAbsent(table.patch(), Reason.UNKNOWN_BUILD.because(why)));
    return new TaskPolicy(
        installation, more, wantedWriters, verified, verifiedShare, arm, Optional.of(table));
  }

  TaskPolicy denying(Set<Patch> patches, Refusal why) {
    Map<Patch, String> more = new EnumMap<>(denials);
    patches.forEach(patch -> more.putIfAbsent(patch, why.reason().because(why.detail())));
    return new TaskPolicy(installation, more, wantedWriters, verified, verifiedShare, arm, runner);
  }

  /** An ended task must not keep a table format's class loader alive. */
  TaskPolicy withoutTable() {
    return new TaskPolicy(
        installation, denials, wantedWriters, verified, verifiedShare, arm, Optional.empty());
  }

  boolean allows(Patch patch) {
    return !denials.containsKey(patch)
        && !installation.isAbsent(patch)
        && (patch != Patch.WRITERS || wantedWriters > 1);
  }

  /** The table format that runs the task, if its patch may run. */
  public Optional<TableFormat> table() {
    return runner.filter(format -> allows(format.patch()));
  }

  /** Whether the class is the expected one, or a subclass that the table format vouches for. */
  public boolean takesFor(Class<?> expected, String className) {
    return expected.getName().equals(className)
        || table().filter(format -> format.vouchesFor(className)).isPresent();
  }

  /** Whether this class of Iceberg's is from a build that the matrix vouches for. */
  public boolean knowsIcebergOf(Class<?> type) {
    return installation.knowsCodeOf(Patch.ICEBERG, type);
  }

  /** The most files that the task may work on at once. */
  public int writers() {
    return allows(Patch.WRITERS) && table().map(TableFormat::takesWriterThreads).orElse(true)
        ? wantedWriters
        : 1;
  }

  /** How many of the executor's tasks are verified at once, at this task's share. */
  public int verifiedAtOnce() {
    return (int) Math.ceil(verifiedShare * TaskSlots.count());
  }
}
