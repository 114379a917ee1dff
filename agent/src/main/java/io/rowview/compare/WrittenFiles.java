package io.rowview.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a write has left, but for Hadoop's checksum files.
 *
 * @param byName by their paths within the write's folder, less the job's UUID. Appends give one
 *     such name to several files.
 */
public record WrittenFiles(SortedMap<String, List<Path>> byName) {
  /** The bytes of a file that are compared: all but those in which stock differs from itself. */
  public interface Content {
    void copy(Path file, OutputStream out) throws IOException;

    default String digest(Path file) throws IOException {
      try {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return Files.size(file) + ":" + Base64.getEncoder().encodeToString(digest.digest());
      } catch (NoSuchAlgorithmException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  /** Iceberg puts the number of the task before it. */
  private static final Pattern UUID =
      Pattern.compile(
          "((?<=^\\d{5}-|/\\d{5}-)\\d+-)?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  public static WrittenFiles in(Path folder) throws IOException {
    SortedMap<String, List<Path>> byName = new TreeMap<>();
    try (Stream<Path> found = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : found.filter(Files::isRegularFile).toList()) {
        String name = UUID.matcher(folder.relativize(file).toString()).replaceAll("UUID");
        if (!name.endsWith(".crc")) {
          byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
        }
      }
    }
    return new WrittenFiles(byName);
  }

  public WrittenFiles without(String prefix) {
    SortedMap<String, List<Path>> rest = new TreeMap<>(byName);
    rest.keySet().removeIf(name -> name.startsWith(prefix));
    return new WrittenFiles(rest);
  }

  /** Equal for two writes that have no {@link #difference}. */
  public SortedMap<String, String> digests(Content content) throws IOException {
    SortedMap<String, String> digests = new TreeMap<>();
    for (String name : byName.keySet()) {
      digests.put(name, digest(name, content));
    }
    return digests;
  }

  /** The first way in which a patched write's files differ from these, stock's. */
  public Optional<String> difference(WrittenFiles patched, Content content) throws IOException {
    for (String name : patched.byName.keySet()) {
      if (!byName.containsKey(name)) {
        return Optional.of("stock has no file " + name);
      }
    }
    for (String name : byName.keySet()) {
      if (!patched.byName.containsKey(name)) {
        return Optional.of(name + " is missing");
      }
      if (!digest(name, content).equals(patched.digest(name, content))) {
        return Optional.of(
            name + " differs from stock's" + where(named(name), patched.named(name), content));
      }
    }
    return Optional.empty();
  }

  private List<Path> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  private String digest(String name, Content content) throws IOException {
    List<String> digests = new ArrayList<>();
    for (Path file : named(name)) {
      digests.add(content.digest(file));
    }
    Collections.sort(digests);
    return String.join(" ", digests);
  }

  private static String where(List<Path> stock, List<Path> patched, Content content)
      throws IOException {
    if (stock.size() > 1 || patched.size() > 1) {
      return "";
    }
    ByteArrayOutputStream one = new ByteArrayOutputStream();
    ByteArrayOutputStream other = new ByteArrayOutputStream();
    content.copy(stock.get(0), one);
    content.copy(patched.get(0), other);
    return " at byte " + Arrays.mismatch(one.toByteArray(), other.toByteArray());
  }
}
