package io.rowview.matrix;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What the libraries of an installation call themselves, by their ids, and Spark's Scala. */
public record Versions(Map<String, String> byLibrary, String scala) {
  private static final String UNKNOWN = "unknown";

  public static Versions of(ClassFiles files, Collection<Library> libraries) {
    Map<String, String> byLibrary = new TreeMap<>();
    for (Library library : libraries) {
      String version = library.versionIn(files);
      if (!version.equals(Library.ABSENT)) {
        byLibrary.put(library.id(), version);
      }
    }
    String scala = property(files.resource("library.properties"), "version.number");
    int patchLevel = scala.indexOf('.', scala.indexOf('.') + 1);
    return new Versions(byLibrary, patchLevel < 0 ? scala : scala.substring(0, patchLevel));
  }

  public String of(Library library) {
    return byLibrary.getOrDefault(library.id(), Library.ABSENT);
  }

  static int oldestFirst(Versions one, Versions other) {
    int order = compare(one.of(Library.SPARK), other.of(Library.SPARK));
    return order != 0
        ? order
        : (one.scala + one.byLibrary).compareTo(other.scala + other.byLibrary);
  }

  static int compare(String version, String other) {
    return Arrays.compare(numbers(version), numbers(other));
  }

  static String property(Optional<byte[]> content, String key) {
    Properties properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(content.orElse(new byte[0])));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    String value = properties.getProperty(key, "").strip().replace(' ', '_');
    return value.isEmpty() ? UNKNOWN : value;
  }

  private static long[] numbers(String version) {
    return Arrays.stream(version.split("\\D+", -1))
        .filter(part -> !part.isEmpty() && part.length() < 19)
        .mapToLong(Long::parseLong)
        .toArray();
  }

  /** In words, those of the libraries that are installed. */
  public String describe(List<Library> libraries) {
    StringJoiner text = new StringJoiner(", ");
    for (Library library : libraries) {
      if (byLibrary.containsKey(library.id())) {
        text.add(
            library
                + " "
                + of(library)
                + (library.equals(Library.SPARK) ? ", Scala " + scala : ""));
      }
    }
    return text.toString();
  }
}
