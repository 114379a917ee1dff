package io.rowview.apps.fork;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Class paths, resolved by the Maven that runs the build, and so with the user's own settings. */
public final class Artifacts {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>io.rowview</groupId><artifactId>class-path</artifactId><version>1</version>
        <dependencies>%s</dependencies>
      </project>""";
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

  private Artifacts() {}

  /** An artifact's own jar. */
  public static Path jar(String coordinates) throws IOException, InterruptedException {
    return Path.of(classPath(List.of(coordinates)).get(0));
  }

  /** Coordinates are {@code group:artifact:version[:classifier]}. */
  public static synchronized List<String> classPath(List<String> coordinates)
      throws IOException, InterruptedException {
    String pom = POM.formatted(coordinates.stream().map(Artifacts::dependency).collect(joining()));
    String key = DigestUtils.sha1Hex(pom);
    // Releases never change, so the answer is kept with their jars, and outlives a clean build.
    Path kept = Path.of(Build.property("repository"), ".cache", "rowview-class-paths", key);
    if (!Files.exists(kept) || !entries(kept).stream().map(Path::of).allMatch(Files::exists)) {
      Path folder = Files.createDirectories(Build.target().resolve("class-paths").resolve(key));
      Files.writeString(folder.resolve("pom.xml"), pom);
      Path found = Files.createTempFile(Files.createDirectories(kept.getParent()), key, "");
      ProcessBuilder maven =
          new ProcessBuilder(
              Path.of(Build.property("maven"), "bin", "mvn").toString(),
              "-B",
              "-q",
              "-Dmaven.repo.local=" + Build.property("repository"),
              "-Dmdep.outputFile=" + found,
              GOAL);
      Finished.run(maven.directory(folder.toFile()), folder.resolve("log"), Duration.ofMinutes(30))
          .assertSucceeded();
      Files.move(found, kept, StandardCopyOption.ATOMIC_MOVE);
    }
    return entries(kept);
  }

  private static List<String> entries(Path classPath) throws IOException {
    return List.of(Files.readString(classPath).strip().split(File.pathSeparator));
  }

  /** No write by path loads Delta's client for Unity Catalog. */
  private static String dependency(String coordinates) {
    String[] parts = coordinates.split(":", -1);
    return """
        <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
        <classifier>%s</classifier>
        <exclusions><exclusion><groupId>io.unitycatalog</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>"""
        .formatted(parts[0], parts[1], parts[2], parts.length > 3 ? parts[3] : "");
  }
}
