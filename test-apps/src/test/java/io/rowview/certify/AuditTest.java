package io.rowview.certify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.rowview.matrix.Targets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuditTest {
  private static final String COMPARE_ALONE = "org.example.Order compare group sorted";
  private static final String COMPARE_IN_A_PAIR = "org.example.Order compare parquet+group sorted";

  @Test
  void aTargetOfAnotherPatchDoesNotCount() {
    Audit audit =
        audit("[spark: parquet]\norg.example.Order", "", COMPARE_ALONE, COMPARE_IN_A_PAIR);

    assertThat(audit.missingTargets()).isEqualTo("\n[spark: group]\norg.example.Order compare\n");
  }

  @Test
  void thePrintedLinesAreAllThatIsMissing() {
    String lines = audit("", "", COMPARE_ALONE, COMPARE_IN_A_PAIR).missingTargets();

    assertThat(audit(lines, "", COMPARE_ALONE, COMPARE_IN_A_PAIR).missingTargets()).isEmpty();
  }

  @Test
  void anExcuseThatIsNotNeededIsStale() {
    Audit audit = audit("", "# Why.\norg.example.* compare gone\n? org.Rare", COMPARE_ALONE);

    assertThat(audit.missingTargets()).isEmpty();
    assertThat(audit.staleExcuses()).map(Excuse::method).containsExactly("gone");
  }

  @Test
  void everyExcuseHasAReason() throws Exception {
    assertThat(Excuse.readAll()).isNotEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> Excuse.parse("# Why.\n\norg.Bare"));
  }

  private static Audit audit(String targets, String excuses, String... displaced) {
    return new Audit(
        Stream.of(displaced).map(Displaced::parse).toList(),
        Targets.parse(targets),
        Excuse.parse(excuses));
  }
}
