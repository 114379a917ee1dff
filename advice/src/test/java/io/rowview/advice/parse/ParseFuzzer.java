package io.rowview.advice.parse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The target that {@code advice/fuzz} gives Jazzer. The first two bytes choose the schema and the
 * options, and the others are the text.
 */
public final class ParseFuzzer {
  private static final boolean IS_JSON = "json".equals(System.getProperty("format"));
  private static final int LOADS = 1 << 10;

  private ParseFuzzer() {}

  /** Writes a first corpus into a folder. */
  public static void main(String[] arguments) throws IOException {
    for (int seed = 0; seed < LOADS; seed++) {
      byte[] text = loadOf(seed).file(3);
      Files.write(
          Path.of(arguments[0], "seed-" + seed),
          ByteBuffer.allocate(2 + text.length).putShort((short) seed).put(text).array());
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < 3) {
      return;
    }
    int seed = ByteBuffer.wrap(input).getShort() & (LOADS - 1);
    Load load = loadOf(seed).load;
    byte[] text = RandomLoad.withoutHugeExponents(Arrays.copyOfRange(input, 2, input.length));
    if (seed % 4 == 0 && !load.isMultiLine()) {
      Inference.compare(load, linesOf(text));
    } else if (seed % 4 == 1 && !load.isMultiLine()) {
      load.required = load.schema;
      load.with("mode", "PERMISSIVE").compareExpression(linesOf(text));
    } else {
      load.compare(text);
    }
  }

  private static RandomLoad loadOf(int seed) {
    RandomLoad random = new RandomLoad(seed, IS_JSON);
    if (seed % 3 > 0) {
      random.addQuirkyOptions();
    }
    random.load.session.put("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    return random;
  }

  private static List<byte[]> linesOf(byte[] text) {
    return Stream.of(new String(text, StandardCharsets.ISO_8859_1).split("\n", -1))
        .map(line -> line.getBytes(StandardCharsets.ISO_8859_1))
        .toList();
  }
}
