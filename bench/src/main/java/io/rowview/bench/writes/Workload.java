package io.rowview.bench.writes;

import java.math.BigDecimal;

/**
 * A case at one scale.
 *
 * @param input the folder that holds its input
 */
record Workload(Case write, double scale, String input) {
  String label() {
    String size = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    return scale == 1 ? write.name() : write.name() + " ×" + size;
  }
}
