package io.rowview.bench.writes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Tells who wrote Parquet files: a writer's name lies near the end of its footer. */
final class Footers {
  private static final int TAIL_BYTES = 4096;

  private Footers() {}

  static boolean anyMentions(Path folder, String writer) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".parquet")).toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
          if (new String(in.readAllBytes(), ISO_8859_1).contains(writer)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
