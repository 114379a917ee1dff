package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.InTask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Spark infers the same types from the records that it is still shown. */
class SameSchemaTest {
  @Property(tries = 400, seed = "5", shrinking = ShrinkingMode.OFF)
  void infersSparksTypesFromRandomText(@ForAll long seed, @ForAll boolean isJson) {
    RandomLoad random = new RandomLoad(seed, isJson);
    random.load.options.remove("multiLine");
    random.load.with(
        random.oneOf("inferTimestamp", "primitivesAsString", "preferDate", "other"), "" + isJson);
    random.load.session.put(
        "spark.sql.timestampType", random.oneOf("TIMESTAMP_LTZ", "TIMESTAMP_NTZ"));
    if (random.random.nextBoolean()) {
      random.addQuirkyOptions();
    }
    int distance = random.oneOf(300, 3000, 30_000);
    Inference.compare(
        random.load,
        Stream.generate(() -> random.damaged(random.record().getBytes(UTF_8), distance))
            .limit(80)
            .toList());
  }

  @Test
  void showsSparkOnlyTheFirstLinesAndThoseThatWidenAType() {
    List<byte[]> lines =
        lines(i -> (i == 500 ? "3000000000" : i) + "," + i / 8.0 + ",2026-01-02,true,text");
    assertThat(Inference.compare(Load.csv("a int, b int, c int, d int, e int"), lines))
        .isEqualTo(4);
  }

  @Test
  void sparesSparkTheRareFormsOfATimeUntilOneIsNone() {
    List<byte[]> lines =
        lines(i -> (i == 500 ? "1996-13" : "1996-03") + ",2026-01-02 03:04:05 UTC");
    assertThat(Inference.compare(Load.csv("a int, b int"), lines)).isEqualTo(4);
  }

  @Test
  void showsSparkOnlyTheFirstObjectsAndThoseWithANewField() {
    List<byte[]> lines =
        lines(
            i -> "{\"a\":" + i + ",\"s\":{\"l\":[1.5,2]" + (i == 500 ? ",\"late\":true}}" : "}}"));
    assertThat(Inference.compare(Load.json("a int"), lines)).isEqualTo(5);
  }

  /** Spark merges two structs by position if their names differ only in case. */
  @Test
  void keepsANameThatDiffersOnlyInCase() {
    List<byte[]> lines = lines(i -> i < 5 ? "{\"A\":1}" : i == 500 ? "{\"b\":1}" : "{\"a\":1}");
    assertThat(Inference.compare(Load.json("a int"), lines)).isPositive();
  }

  /** Jackson takes the last name for the one before it only if it has met that one. */
  @Test
  void showsSparkAnObjectInAColumnOfStrings() {
    List<byte[]> lines = new ArrayList<>(lines(i -> "{\"a\":\"text\"}"));
    lines.add("{\"a\":{\"xyz\":1}}".getBytes(UTF_8));
    lines.add("{\"\u00ffxyz\":1}".getBytes(ISO_8859_1));
    assertThat(Inference.compare(Load.json("a int"), lines)).isEqualTo(5);
  }

  @Test
  void stopsLookingAtLinesThatAreMostlyOdd() {
    List<byte[]> lines = lines(i -> i < 200 ? "+" + i : "" + i);
    assertThat(Inference.compare(Load.csv("a int"), lines)).isEqualTo(lines.size());
  }

  @Test
  void showsSparkEveryRecordUnderVerify() {
    Load load = Load.json("a int");
    load.session.putAll(InTask.VERIFIED);
    List<byte[]> lines = lines(i -> "{\"a\":" + i + "}");
    assertThat(Inference.compare(load, lines)).isEqualTo(lines.size());
  }

  private static List<byte[]> lines(IntFunction<String> line) {
    return IntStream.range(0, 1000).mapToObj(i -> line.apply(i).getBytes(UTF_8)).toList();
  }
}
