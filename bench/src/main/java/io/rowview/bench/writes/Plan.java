package io.rowview.bench.writes;

import java.math.BigDecimal;
import java.util.List;

/**
 * What one JVM is to do. It is handed over as JSON.
 *
 * @param work a folder for this JVM alone
 */
record Plan(Arm arm, List<Trial> trials, int warmups, int runs, int slots, String work) {
  /**
   * A case at one scale.
   *
   * @param input the folder that holds its input
   */
  record Trial(Case write, double scale, String input) {
    String label() {
      String size = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
      return scale == 1 ? write.name() : write.name() + " ×" + size;
    }
  }
}
