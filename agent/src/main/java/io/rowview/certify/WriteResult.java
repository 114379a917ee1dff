package io.rowview.certify;

import io.rowview.compare.WrittenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What a write left, or what it threw.
 *
 * @param records what a table has recorded of the files
 * @param error the classes of an exception and its causes
 */
record WriteResult(WrittenFiles files, List<String> records, String error) {
  static WriteResult of(Path folder) throws IOException {
    return new WriteResult(WrittenFiles.in(folder), List.of(), "");
  }

  static WriteResult of(Throwable failure) {
    StringJoiner classes = new StringJoiner(" < ");
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      classes.add(cause.getClass().getSimpleName());
    }
    return new WriteResult(new WrittenFiles(new TreeMap<>()), List.of(), classes.toString());
  }

  /** These records take the place of the files in the folder that holds them. */
  WriteResult recording(String folder, List<String> rows) {
    return new WriteResult(files.without(folder), rows, error);
  }

  boolean failed() {
    return !error.isEmpty();
  }

  /** The first way in which a patched write's outcome differs from this, stock's. */
  Optional<String> difference(WriteResult patched, UnaryOperator<byte[]> comparedPart)
      throws IOException {
    if (!error.equals(patched.error)) {
      return Optional.of("it " + patched.ending() + ", and stock " + ending());
    }
    Optional<String> inFiles =
        files.difference(
            patched.files, (file, out) -> out.write(comparedPart.apply(Files.readAllBytes(file))));
    return inFiles.isPresent() || records.equals(patched.records)
        ? inFiles
        : Optional.of("the table records other things of its files than stock's");
  }

  private String ending() {
    return failed() ? "threw " + error : "succeeded";
  }
}
