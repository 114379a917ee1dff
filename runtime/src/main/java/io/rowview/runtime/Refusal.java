package io.rowview.runtime;

import java.util.Optional;

/** Why a patch will not take a write: a stable code, and what it applies to here. */
public record Refusal(Reason reason, String detail) {
  public static Optional<Refusal> of(Reason reason, String detail) {
    return Optional.of(new Refusal(reason, detail));
  }
}
