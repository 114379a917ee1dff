package io.rowview.advice;

import io.rowview.advice.spark.FormatAdvice;
import io.rowview.catalog.Catalog;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.Format;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.encode.Encoders;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import io.rowview.matrix.Selection;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** The Spark that the tests are compiled against, with the generations that the matrix gives it. */
public final class TestSpark {
  public static final Catalog CATALOG = Catalog.load(TestSpark.class.getClassLoader());
  public static final Installation INSTALLATION = new Installation(Settings.DEFAULT);

  static {
    ClassFiles files = ClassFiles.of(TestSpark.class.getClassLoader());
    for (Library library : CATALOG.libraries()) {
      INSTALLATION.add(
          new Selection(
              library,
              false,
              Optional.of(library.likelyGeneration(library.versionIn(files))),
              Map.of()));
    }
  }

  private TestSpark() {}

  /**
   * Does what the hook on a writer's constructor does, and returns the encoded file if there is
   * one.
   */
  public static Optional<FileSink> offer(
      FormatAdvice advice, OutputWriter writer, Object... arguments) {
    for (Format format : advice.formats(INSTALLATION)) {
      if (format instanceof EncodedFormat encoded && encoded.isBasedOn(writer)) {
        Encoders.offer(InTask.write(), encoded, writer, arguments);
      }
    }
    return InTask.write().openFiles().of(writer);
  }
}
