package io.rowview.apps.memory;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Loads of a line of 100 MB, in a heap that stock just finishes them in. */
public final class LongLineApp {
  @RegisterExtension static final Spark spark = new Spark().watched();

  @TempDir Path folder;

  @Test
  void fitsCsv() throws Exception {
    load("csv", "1,", "\n");
  }

  @Test
  void fitsJson() throws Exception {
    load("json", "{\"id\":1,\"text\":\"", "\"}\n");
  }

  private void load(String format, String beforeText, String afterText) throws Exception {
    Path file = folder.resolve("lines");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int line = 0; line < 9; line++) {
        out.append(beforeText).append("x".repeat(line == 5 ? 100_000_000 : 1)).append(afterText);
      }
    }
    Dataset<Row> lines =
        spark.session().read().schema("id long, text string").format(format).load(file.toString());
    Parity.check(spark, Write.of(format, unused -> lines).uses("parse").fallsBack("parse", 1));
  }
}
