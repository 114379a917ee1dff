package io.rowview.advice.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class ColumnSettingsTest {
  private static final String SETTING = "parquet.enable.dictionary#word";

  @Test
  void aSettingIsSeenAsSoonAsItIsMade() {
    JobConf configuration = new JobConf();
    configuration.set("other", "#");
    assertThat(ColumnSettings.areAbsent(configuration)).isTrue();

    configuration.unset("other");
    configuration.set(SETTING, "false");

    assertThat(ColumnSettings.areAbsent(configuration)).isFalse();
  }

  @Test
  void aSettingIsSeenInAFileThatHadoopHasYetToLoad() {
    String file =
        "<configuration><property><name>%s</name><value>false</value></property></configuration>";
    Configuration configuration = new Configuration();
    configuration.addResource(new ByteArrayInputStream(file.formatted(SETTING).getBytes(UTF_8)));

    assertThat(ColumnSettings.areAbsent(configuration)).isFalse();
  }

  @Test
  void anotherKindOfConfigurationIsLeftToParquetJava() {
    assertThat(ColumnSettings.areAbsent(new Configuration() {})).isFalse();
  }
}
