package io.rowview.engine.task;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskPolicyTest {
  private static final Map<String, String> NO_SESSION = Map.of();

  @Test
  void aTaskRunsStockFromItsThirdAttempt() {
    assertThat(TaskPolicy.decide(agent(""), NO_SESSION, 1, 0).denials()).isEmpty();
    assertStock(TaskPolicy.decide(agent("writers=4"), NO_SESSION, 2, 0), "retry");
  }

  @Test
  void everyRetryRunsStockWhileAnyShareIsVerified() {
    assertStock(TaskPolicy.decide(agent("verify=0.01"), NO_SESSION, 1, 0.9), "retry");
    assertStock(TaskPolicy.decide(agent(""), Map.of("spark.rowview.verify", "1"), 1, 0), "retry");
  }

  @Test
  void verifiesTheTasksWhoseDrawFallsInTheShare() {
    assertThat(TaskPolicy.decide(agent("verify=0.25"), NO_SESSION, 0, 0.24).verified()).isTrue();
    assertThat(TaskPolicy.decide(agent("verify=0.25"), NO_SESSION, 0, 0.25).verified()).isFalse();
    assertThat(TaskPolicy.decide(agent(""), NO_SESSION, 0, 0).verified()).isFalse();
  }

  @Test
  void runsTheControlsStockAndNeverVerifiesThem() {
    Installation agent = agent("control=0.25,verify=1");

    assertStock(TaskPolicy.decide(agent, NO_SESSION, 0, 0.75), "control");
    assertThat(TaskPolicy.decide(agent, NO_SESSION, 0, 0.75).arm())
        .isEqualTo(TaskPolicy.Arm.CONTROL);
    assertThat(TaskPolicy.decide(agent, NO_SESSION, 0, 0.74).arm())
        .isEqualTo(TaskPolicy.Arm.PATCHED);
    assertThat(TaskPolicy.decide(agent, NO_SESSION, 1, 0.75).arm()).isEqualTo(TaskPolicy.Arm.NONE);
    assertThat(TaskPolicy.decide(agent, Map.of("spark.rowview.control", "0"), 0, 0.99).arm())
        .isEqualTo(TaskPolicy.Arm.NONE);
  }

  @Test
  void hasNothingToVerifyWithoutAWritePatch() {
    assertThat(TaskPolicy.decide(agent("verify=1,patches=fills"), NO_SESSION, 0, 0).verified())
        .isFalse();
  }

  @Test
  void aBadSessionSettingLeavesNoPatchOn() {
    Map<String, String> session = Map.of("spark.rowview.disable", "parqet");

    assertStock(TaskPolicy.decide(agent(""), session, 0, 0), "bad-setting");
  }

  @Test
  void saysWhoSwitchedEachPatchOff() {
    Installation agent = agent("disable=orc");
    agent.refuse(PARQUET, "A.b differs");

    assertThat(TaskPolicy.decide(agent, Map.of("spark.rowview.disable", "group"), 0, 0).denials())
        .containsOnly(
            entry(PARQUET, "unknown-build: A.b differs"),
            entry(ORC, "switched-off: by the agent's arguments"),
            entry(GROUP, "switched-off: by the session's settings"));
  }

  private static void assertStock(TaskPolicy policy, String code) {
    assertThat(policy.denials()).containsOnlyKeys(Patch.values());
    assertThat(policy.denials().values()).allMatch(why -> why.startsWith(code + ": "));
    assertThat(policy.wantedWriters()).isOne();
    assertThat(policy.verified()).isFalse();
  }

  private static Installation agent(String arguments) {
    return new Installation(Settings.DEFAULT.withArguments(arguments));
  }
}
