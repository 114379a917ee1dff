package io.rowview.engine.verify;

import io.rowview.engine.format.FileStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;

/** Checksums of the bytes that pass through a file's stream: of all, and of each column's. */
final class Checksums {
  private final CRC32C whole = new CRC32C();
  private final Map<String, CRC32C> columns = new LinkedHashMap<>();
  private long length;

  Checksums(FileStream stream) {
    stream.tap(
        (bytes, from, count) -> {
          whole.update(bytes, from, count);
          length += count;
          stream
              .columnBeingWritten()
              .ifPresent(
                  name ->
                      columns
                          .computeIfAbsent(name, unused -> new CRC32C())
                          .update(bytes, from, count));
        });
  }

  boolean hasSameBytesAs(Checksums other) {
    return length == other.length && whole.getValue() == other.whole.getValue();
  }

  Optional<String> firstOtherColumn(Checksums other) {
    return columns.entrySet().stream()
        .filter(
            column ->
                column.getValue().getValue()
                    != other.columns.getOrDefault(column.getKey(), new CRC32C()).getValue())
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
