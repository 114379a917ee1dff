package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Random schemas, options and texts give the rows and the errors of Spark's own parsers. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class SameRowsTest {
  @Property(tries = 400, seed = "1")
  void parsesEveryCleanRecordOfAFile(@ForAll long seed, @ForAll boolean isJson) {
    RandomLoad random = new RandomLoad(seed, isJson);
    // Spark takes a line break in the first record, too, for the line end of the file.
    if (random.load.isMultiLine()) {
      random.load.with("header", "true");
    }
    byte[] file = random.file(40);
    Load.Result result = random.load.compare(file);
    assertThat(result)
        .as("%s", random.load.describe(file))
        .extracting(Load.Result::error, Load.Result::declined, Load.Result::fallbacks)
        .containsExactly("", "", 0L);
  }

  @Property(tries = 1000, seed = "2")
  void readsADamagedFileAsSparkDoes(@ForAll long seed, @ForAll boolean isJson) {
    RandomLoad random = new RandomLoad(seed, isJson);
    random.addQuirkyOptions();
    byte[] file = random.file(random.load.isMultiLine() ? 10 : 60);
    random.load.compare(random.damaged(file, random.oneOf(15, 60, 400)));
  }

  @Property(tries = 20, seed = "3")
  void readsASplitAtEveryOffsetAsSparkDoes(@ForAll long seed, @ForAll boolean isJson) {
    RandomLoad random = new RandomLoad(seed, isJson);
    random.load.options.remove("multiLine");
    byte[] file = Arrays.copyOf(random.damaged(random.file(20), 50), 120);
    for (int split = 1; split < file.length; split++) {
      random.load.compare(file, 0, split, seed);
      random.load.compare(file, split, file.length - split, seed);
    }
  }

  @Property(tries = 200, seed = "4")
  void evaluatesExpressionsAsSparkDoes(@ForAll long seed, @ForAll boolean isJson) {
    RandomLoad random = new RandomLoad(seed, isJson);
    random.load.options.keySet().removeAll(List.of("multiLine", "mode"));
    List<byte[]> clean = Stream.generate(() -> random.record().getBytes(UTF_8)).limit(30).toList();
    assertThat(random.load.compareExpression(clean))
        .extracting(Load.Result::error, Load.Result::declined, Load.Result::fallbacks)
        .containsExactly("", "", 0L);

    random.addQuirkyOptions();
    if (!isJson && random.load.schema.getFieldIndex(Load.CORRUPT).isDefined()) {
      random.load.required = random.load.schema;
    }
    random.load.compareExpression(
        Stream.generate(() -> random.damaged(random.record().getBytes(UTF_8), 40))
            .limit(60)
            .toList());
  }
}
