package io.rowview.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimePatternsTest {
  /** Any other pattern gives the same bytes, so only this test would see them turn slow. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]",
        "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXXXX]",
        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"
      })
  void rendersSparksDefaultPatternsItself(String pattern) {
    Text text = Text.of("");
    LongText timestamps =
        new TimePatterns("", pattern, "", ZoneId.of("Asia/Kolkata"))
            .textOf(DataTypes.TimestampType, new JsonQuoting())
            .orElseThrow();

    assertThat(timestamps.tryPut(-1, text)).isTrue();
    assertThat(text).hasToString("\"1970-01-01T05:29:59.999+05:30\"");
  }
}
