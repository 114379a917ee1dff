package io.rowview.apps.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Scala;
import org.junit.jupiter.api.Test;

/** After some writes, JaCoCo still counts in the very classes that rowview has patched. */
public final class CoverageApp {
  @Test
  void jacocoStillWorks() throws Exception {
    Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
    byte[] counts = (byte[]) Scala.call(agent, "getExecutionData", false);
    assertThat(new String(counts, ISO_8859_1))
        .contains("datasources/FileFormatWriter$", "/ParquetOutputWriter", "/OrcOutputWriter");
  }
}
