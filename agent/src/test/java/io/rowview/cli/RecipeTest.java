package io.rowview.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeTest {
  @ParameterizedTest
  @ValueSource(strings = {"/opt/rowview.jar", "/my jars/it's \"$HOME\" \\/rowview.jar"})
  @DisabledOnOs(OS.WINDOWS)
  void thePastedLineReachesTheJvmAsOneOption(String jar) throws IOException {
    String pasted = new Recipe(Path.of(jar), Optional.of(Path.of("/etc/m.txt"))).cluster();

    Process shell =
        new ProcessBuilder("sh", "-c", "set -- " + pasted + "; printf %s \"$2\"").start();
    String[] setting = new String(shell.getInputStream().readAllBytes(), UTF_8).split("=", 2);

    assertThat(setting[0]).isEqualTo("spark.executor.extraJavaOptions");
    assertThat(Utils.splitCommandString(setting[1]).mkString("|"))
        .isEqualTo("-javaagent:" + jar + "=matrix=/etc/m.txt");
  }
}
