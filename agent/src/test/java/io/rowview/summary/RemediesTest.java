package io.rowview.summary;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.runtime.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemediesTest {
  private static final List<String> CODES =
      Arrays.stream(Reason.values()).map(Reason::code).toList();

  @Test
  void everyReasonHasARemedy() {
    assertThat(Remedies.codes()).containsExactlyInAnyOrderElementsOf(CODES);
  }

  @Test
  void theManualExplainsEveryReason() throws IOException {
    assertThat(Files.readString(Path.of("../docs/reports.md")))
        .contains(CODES.stream().map(code -> "| `" + code + "` |").toList());
  }
}
