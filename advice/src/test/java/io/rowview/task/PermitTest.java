package io.rowview.task;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.rowview.gate.Installation;
import io.rowview.gate.Settings;
import io.rowview.matrix.Patch;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PermitTest {
  private static final Map<String, String> NO_SESSION = Map.of();

  @Test
  void aTaskRunsStockFromItsThirdAttempt() {
    assertThat(Permit.decide(agent(""), NO_SESSION, 1, 0).denials()).isEmpty();
    assertStock(Permit.decide(agent("writers=4"), NO_SESSION, 2, 0), "retry");
  }

  @Test
  void everyRetryRunsStockWhileAnyShareIsVerified() {
    assertStock(Permit.decide(agent("verify=0.01"), NO_SESSION, 1, 0.9), "retry");
    assertStock(Permit.decide(agent(""), Map.of("spark.rowview.verify", "1"), 1, 0), "retry");
  }

  @Test
  void verifiesTheTasksWhoseDrawFallsInTheShare() {
    assertThat(Permit.decide(agent("verify=0.25"), NO_SESSION, 0, 0.24).verifying()).isTrue();
    assertThat(Permit.decide(agent("verify=0.25"), NO_SESSION, 0, 0.25).verifying()).isFalse();
    assertThat(Permit.decide(agent(""), NO_SESSION, 0, 0).verifying()).isFalse();
  }

  @Test
  void hasNothingToVerifyWithoutAWritePatch() {
    assertThat(Permit.decide(agent("verify=1,patches=fills"), NO_SESSION, 0, 0).verifying())
        .isFalse();
  }

  @Test
  void aBadSessionSettingLeavesNoPatchOn() {
    Map<String, String> session = Map.of("spark.rowview.disable", "parqet");

    assertStock(Permit.decide(agent(""), session, 0, 0), "bad-setting");
  }

  @Test
  void saysWhoSwitchedEachPatchOff() {
    Installation agent = agent("disable=orc");
    agent.refuse(PARQUET, "A.b differs");

    assertThat(Permit.decide(agent, Map.of("spark.rowview.disable", "group"), 0, 0).denials())
        .containsOnly(
            entry(PARQUET, "unknown-build: A.b differs"),
            entry(ORC, "switched-off: by the agent's arguments"),
            entry(GROUP, "switched-off: by the session's settings"));
  }

  private static void assertStock(Permit permit, String code) {
    assertThat(permit.denials()).containsOnlyKeys(Patch.values());
    assertThat(permit.denials().values()).allMatch(why -> why.startsWith(code + ": "));
    assertThat(permit.writers()).isOne();
    assertThat(permit.verifying()).isFalse();
  }

  private static Installation agent(String arguments) {
    return new Installation(Settings.DEFAULT.withArguments(arguments));
  }
}
