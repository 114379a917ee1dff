package io.rowview.engine.task;

import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Settings;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * What one task attempt may do, decided before its first row.
 *
 * @param denials the patches that may not run, each with {@code code: detail}
 */
record TaskPolicy(
    Map<Patch, String> denials, int writers, boolean verifying, double verifiedShare) {
  /** Attempts count from 0. Spark allows four, so a fault of ours leaves stock two tries. */
  private static final int FIRST_STOCK_ATTEMPT = 2;

  /** The task is verified if {@code draw}, uniform in [0, 1), falls within the verified share. */
  static TaskPolicy decide(
      Installation installation, Map<String, String> session, int attempt, double draw) {
    Settings settings;
    try {
      settings = installation.settings().withSession(session);
    } catch (IllegalArgumentException bad) {
      String message = String.valueOf(bad.getMessage());
      Log.warnOnce(message, message + ". This session's writes run stock.");
      return stock(Reason.BAD_SETTING.because(message));
    }
    // A retry may land on any executor, and cannot know whether a mismatch failed the last attempt.
    if (attempt >= (settings.verify() > 0 ? 1 : FIRST_STOCK_ATTEMPT)) {
      return stock(Reason.RETRY.because("attempt " + (attempt + 1) + " runs stock"));
    }
    Map<Patch, String> denials = new EnumMap<>(Patch.class);
    boolean anyAllowed = false;
    for (Patch patch : Patch.values()) {
      Optional<String> refusal = installation.refusal(patch);
      if (refusal.isPresent()) {
        denials.put(patch, Reason.UNKNOWN_BUILD.because(refusal.get()));
      } else if (!installation.isOn(patch)) {
        denials.put(patch, Reason.SWITCHED_OFF.because("by the agent's arguments"));
      } else if (!settings.patches().contains(patch)) {
        denials.put(patch, Reason.SWITCHED_OFF.because("by the session's settings"));
      } else {
        anyAllowed |= patch != Patch.FILLS;
      }
    }
    return new TaskPolicy(
        denials, settings.writers(), anyAllowed && draw < settings.verify(), settings.verify());
  }

  private static TaskPolicy stock(String why) {
    Map<Patch, String> denials = new EnumMap<>(Patch.class);
    for (Patch patch : Patch.values()) {
      denials.put(patch, why);
    }
    return new TaskPolicy(denials, 1, false, 0);
  }
}
