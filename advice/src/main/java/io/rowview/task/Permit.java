package io.rowview.task;

import io.rowview.gate.Installation;
import io.rowview.gate.Log;
import io.rowview.gate.Settings;
import io.rowview.matrix.Patch;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * What one task attempt may do, decided before its first row.
 *
 * @param denials the patches that may not run, each with {@code code: detail}
 */
record Permit(Map<Patch, String> denials, int writers, boolean verifying, double verifiedShare) {
  /** Attempts count from 0. Spark allows four, so a fault of ours leaves stock two tries. */
  private static final int FIRST_STOCK_ATTEMPT = 2;

  /** The task is verified if {@code draw}, uniform in [0, 1), falls within the verified share. */
  static Permit decide(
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
    return new Permit(
        denials, settings.writers(), anyAllowed && draw < settings.verify(), settings.verify());
  }

  private static Permit stock(String why) {
    Map<Patch, String> denials = new EnumMap<>(Patch.class);
    for (Patch patch : Patch.values()) {
      denials.put(patch, why);
    }
    return new Permit(denials, 1, false, 0);
  }
}
