package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class CsvTokenizerTest {
  private static final String[] RARE = {
    "\"", "\\", "\n", "\r\n", "\t", "\0", "\u000e", "#", "é", "-"
  };

  /** A record is split a field at a time if it is as long as a field may be. */
  @Property(tries = 3000, seed = "1", shrinking = ShrinkingMode.OFF)
  void splitsByBlocksAsItDoesByFields(@ForAll long seed) {
    Random random = new Random(seed);
    String delimiter = List.of(",", "\t", "\u0001", "\u007f").get(random.nextInt(4));
    StringBuilder text = new StringBuilder("a" + delimiter);
    int fieldLength = 1 + random.nextInt(40);
    for (int left = random.nextInt(300); left > 0; left--) {
      text.append(
          random.nextInt(100) == 0
              ? RARE[random.nextInt(RARE.length)]
              : random.nextInt(fieldLength) == 0 ? delimiter : "x");
    }
    int length = text.toString().getBytes(UTF_8).length;
    byte[] bytes = ("," + text + delimiter.repeat(random.nextInt(80))).getBytes(UTF_8);
    char quote = random.nextBoolean() ? '"' : '\0';
    int mostFields = random.nextBoolean() ? 20 : 1000;
    CsvTokenizer.LineEnd lineEnd = List.of(CsvTokenizer.LineEnd.values()).get(random.nextInt(3));

    List<List<Object>> results = new ArrayList<>();
    for (int mostChars : List.of(length, Integer.MAX_VALUE)) {
      CsvTokenizer tokenizer =
          new CsvTokenizer(
              new CsvSyntax(delimiter, quote, '\\', '\0', false, false, mostFields, mostChars),
              lineEnd);
      // The first record makes room for the fields.
      tokenizer.split(bytes, 1, 1 + length);
      results.add(fieldsOf(tokenizer, tokenizer.split(bytes, 1, 1 + length)));
    }

    assertThat(results.get(1)).as("%s", text).isEqualTo(results.get(0));
  }

  private static List<Object> fieldsOf(CsvTokenizer tokenizer, int end) {
    return end == RecordParser.ODD
        ? List.of()
        : List.of(
            end,
            Arrays.toString(Arrays.copyOf(tokenizer.starts, tokenizer.count)),
            Arrays.toString(Arrays.copyOf(tokenizer.ends, tokenizer.count)),
            Arrays.toString(Arrays.copyOf(tokenizer.forms, tokenizer.count)));
  }
}
