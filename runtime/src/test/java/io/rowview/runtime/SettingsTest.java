package io.rowview.runtime;

import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.PARQUET;
import static io.rowview.matrix.Patch.VIEWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.rowview.matrix.Patch;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void takesArgumentsAsPeopleTypeThem() {
    Settings settings =
        parse(" Patches = Views + PARQUET+orc+ , DISABLE=orc,,writers= 4 ,verify=.5,report=a B=c,");

    assertThat(settings.patches()).containsExactly(VIEWS, PARQUET);
    assertThat(settings.writers()).isEqualTo(4);
    assertThat(settings.verify()).isEqualTo(0.5);
    assertThat(settings.report()).contains(Path.of("a B=c"));
  }

  @Test
  void expandsATildeThatTheShellLeft() {
    assertThat(parse("report=~/r.jsonl").report())
        .contains(Path.of(System.getProperty("user.home"), "r.jsonl"));
  }

  @Property(tries = 100, seed = "1")
  void aDisabledPatchIsOffWhateverFollows(@ForAll Set<Patch> off, @ForAll Set<Patch> chosen) {
    Set<Patch> expected = EnumSet.noneOf(Patch.class);
    expected.addAll(chosen);
    expected.removeAll(off);

    Settings settings =
        parse("disable=" + Patch.join(off) + ",patches=" + Patch.join(chosen) + ",disable=none");

    assertThat(settings.patches()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "disabel=orc | disabel | disable=A+B",
        "disable=parqet | parqet | views+fills+parquet+orc+group+writers",
        "disable=group,orc | orc | disable=A+B",
        "disable=group;orc | group;orc | views+fills",
        "disable= | disable | all, none or some",
        "writers=0 | writers | from 1 to 64",
        "writers=65 | 65 | from 1 to 64",
        "writers=four | four | from 1 to 64",
        "verify=5% | 5% | from 0 to 1",
        "verify=NaN | NaN | from 0 to 1",
        "verify=1.5 | 1.5 | from 0 to 1",
        "report=s3://bucket/r | s3://bucket/r | local file",
        "matrix= | matrix | local file"
      })
  void namesABadArgumentAndTheValidChoices(String arguments, String named, String choices) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(arguments))
        .withMessageContainingAll(named, choices);
  }

  @Test
  void aSessionAddsToWhatIsDisabled() {
    Settings settings =
        parse("disable=orc").withSession(Map.of("spark.rowview.disable", "Views, parquet"));

    assertThat(settings.patches())
        .containsExactlyElementsOf(EnumSet.complementOf(EnumSet.of(ORC, VIEWS, PARQUET)));
  }

  @Test
  void aSessionSwitchesEverythingOffAndNothingOn() {
    Settings orc = parse("patches=orc");

    assertThat(orc.withSession(Map.of("spark.rowview.enabled", " FALSE")).patches()).isEmpty();
    assertThat(orc.withSession(Map.of("spark.rowview.enabled", "true")).patches())
        .containsOnly(ORC);
  }

  @ParameterizedTest
  @CsvSource({"enabled, no", "disabled, orc", "verify, all", "writers, -1"})
  void namesABadSessionSetting(String key, String value) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.DEFAULT.withSession(Map.of("spark.rowview." + key, value)))
        .withMessageContaining("spark.rowview." + key);
  }

  private static Settings parse(String arguments) {
    return Settings.DEFAULT.withArguments(arguments);
  }
}
