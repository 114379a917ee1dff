package io.rowview.bench.sweep;

import java.util.Optional;

/**
 * One quantity of one case, at both sizes and on both sides.
 *
 * @param slack what the method cannot tell apart, or the contract allows
 */
record Growth(double stockSmall, double stockLarge, double small, double large, double slack) {
  static final int TIMES = 10;

  private static final double TOLERANCE = 1.25;

  /** Two large figures differ by this share from noise alone. */
  private static final double NOISE = 0.1;

  /** Why this grows faster than stock's, or ends above it. */
  Optional<String> fault() {
    double stockGain = Math.max(0, stockLarge - stockSmall);
    if (large - small > TOLERANCE * stockGain + NOISE * stockLarge + slack) {
      return Optional.of("grows by more than stock's");
    }
    if (large > TOLERANCE * stockLarge + slack) {
      return Optional.of("ends above stock's");
    }
    // Such a curve overtakes stock's at a later size. A spill that begins has no factor.
    double factor = Math.max(TIMES, stockLarge / stockSmall);
    // A figure that the method cannot tell from 0 would make any factor.
    return small > 0 && large > 2 * factor * Math.max(small, slack / TIMES) + slack
        ? Optional.of("grows by twice stock's factor")
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "%.0f to %.0f | %.0f to %.0f".formatted(stockSmall, stockLarge, small, large);
  }
}
