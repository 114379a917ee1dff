package io.rowview.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The jars that jobs bring along, as they do Delta Lake and Iceberg. Nothing is downloaded: a
 * package is looked for where Spark has left it.
 */
final class JobJars {
  private final List<Path> ivyFolders;
  private final List<Path> found = new ArrayList<>();

  /** Takes those of Spark's default settings that are on this machine. */
  JobJars(Properties defaults, Path home) throws IOException {
    String chosen = defaults.getProperty("spark.jars.ivy", "").strip();
    // Spark 4 has a folder of its own.
    ivyFolders =
        chosen.isEmpty()
            ? List.of(home.resolve(".ivy2.5.2"), home.resolve(".ivy2"))
            : List.of(Path.of(chosen));
    for (String jar : items(defaults.getProperty("spark.jars", ""))) {
      localFile(jar).ifPresent(found::add);
    }
    for (String coordinates : items(defaults.getProperty("spark.jars.packages", ""))) {
      found.addAll(filesOf(coordinates));
    }
  }

  /**
   * Both lists have commas between their items, as for {@code spark-submit}. What they name comes
   * first, and must be there.
   */
  List<Path> with(String jars, String packages) throws IOException {
    List<Path> all = new ArrayList<>();
    for (String jar : items(jars)) {
      String missing = "--jars names '" + jar + "', which is not a file on this machine";
      all.add(localFile(jar).orElseThrow(() -> new IOException(missing)));
    }
    for (String coordinates : items(packages)) {
      List<Path> files = filesOf(coordinates);
      if (files.isEmpty()) {
        throw new IOException(
            "--packages names '"
                + coordinates
                + "', which is not in "
                + ivyFolders.stream().map(Path::toString).collect(joining(" or "))
                + ". Give GROUP:ARTIFACT:VERSION of a package that spark-submit has fetched, or give its files with --jars.");
      }
      all.addAll(files);
    }
    all.addAll(found);
    return all;
  }

  private static List<String> items(String list) {
    return Arrays.stream(list.split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static Optional<Path> localFile(String jar) {
    return Optional.of(Path.of(jar.replaceFirst("^(file|local):(//)?", "")).toAbsolutePath())
        .filter(Files::isRegularFile);
  }

  /**
   * The package's own jar, and then its group's others of that version, among which are those that
   * it needs.
   */
  private List<Path> filesOf(String coordinates) throws IOException {
    String[] parts = coordinates.split(":", -1);
    for (Path ivy : parts.length == 3 ? ivyFolders : List.<Path>of()) {
      Path own = ivy.resolve("jars").resolve(parts[0] + "_" + parts[1] + "-" + parts[2] + ".jar");
      if (Files.isRegularFile(own)) {
        try (Stream<Path> files = Files.list(ivy.resolve("jars"))) {
          String group = parts[0] + "_";
          // Other builds of the same artifact are for another Scala or Spark.
          String builds = group + parts[1].split("_", -1)[0] + "_";
          Stream<Path> others =
              files.filter(
                  file -> {
                    String name = file.getFileName().toString();
                    return name.startsWith(group)
                        && !name.startsWith(builds)
                        && name.endsWith("-" + parts[2] + ".jar");
                  });
          return Stream.concat(Stream.of(own), others.sorted())
              .distinct()
              .map(Path::toAbsolutePath)
              .toList();
        }
      }
    }
    return List.of();
  }
}
