package io.rowview.certify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a write left, or what it threw.
 *
 * @param files by their paths within the write's folder, less the job's UUID
 * @param records what a table has recorded of the files
 * @param error the classes of an exception and its causes
 */
record WriteResult(SortedMap<String, Path> files, List<String> records, String error) {
  /** Iceberg puts the number of the task before it. */
  private static final Pattern UUID =
      Pattern.compile(
          "((?<=^\\d{5}-|/\\d{5}-)\\d+-)?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static WriteResult of(Path folder) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>();
    try (Stream<Path> found = Files.walk(folder)) {
      found
          .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".crc"))
          .forEach(
              file ->
                  files.put(
                      UUID.matcher(folder.relativize(file).toString()).replaceAll("UUID"), file));
    }
    return new WriteResult(files, List.of(), "");
  }

  static WriteResult of(Throwable failure) {
    StringJoiner classes = new StringJoiner(" < ");
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      classes.add(cause.getClass().getSimpleName());
    }
    return new WriteResult(new TreeMap<>(), List.of(), classes.toString());
  }

  /** These records take the place of the files in the folder that holds them. */
  WriteResult recording(String folder, List<String> rows) {
    SortedMap<String, Path> data = new TreeMap<>(files);
    data.keySet().removeIf(name -> name.startsWith(folder));
    return new WriteResult(data, rows, error);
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
    for (String name : patched.files.keySet()) {
      if (!files.containsKey(name)) {
        return Optional.of("stock has no file " + name);
      }
    }
    for (Map.Entry<String, Path> file : files.entrySet()) {
      Path other = patched.files.get(file.getKey());
      if (other == null) {
        return Optional.of(file.getKey() + " is missing");
      }
      int offset =
          Arrays.mismatch(
              comparedPart.apply(Files.readAllBytes(file.getValue())),
              comparedPart.apply(Files.readAllBytes(other)));
      if (offset >= 0) {
        return Optional.of(file.getKey() + " differs from stock's at byte " + offset);
      }
    }
    return records.equals(patched.records)
        ? Optional.empty()
        : Optional.of("the table records other things of its files than stock's");
  }

  private String ending() {
    return failed() ? "threw " + error : "succeeded";
  }
}
