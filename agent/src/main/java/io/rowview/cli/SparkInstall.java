package io.rowview.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The jars of a Spark, in the order of an executor's class path. */
final class SparkInstall implements AutoCloseable {
  private final String location;
  private final List<Path> classPath;
  private final URLClassLoader loader;

  private SparkInstall(String location, List<Path> classPath) throws IOException {
    this.location = location;
    this.classPath = classPath;
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath.get(i).toUri().toURL();
    }
    loader = new URLClassLoader(urls, null);
  }

  /** Takes a Spark home, a folder of jars or a class path, and fails if it has no Spark SQL. */
  static SparkInstall at(
      String location, String jars, String packages, Map<String, String> environment)
      throws IOException {
    SparkInstall install;
    try {
      Properties defaults = defaultsOf(location.strip(), environment);
      List<Path> entries = new ArrayList<>(classPathOf(location.strip(), defaults, environment));
      entries.addAll(
          new JobJars(defaults, Path.of(System.getProperty("user.home"))).with(jars, packages));
      install = new SparkInstall(location, entries);
    } catch (InvalidPathException invalid) {
      throw new IOException(
          "'" + invalid.getInput() + "' is not a path: " + invalid.getReason(), invalid);
    }
    if (!Library.SPARK.isIn(install.files())) {
      install.close();
      throw new IOException(
          "there is no Spark SQL in '"
              + location
              + (install.classPath.isEmpty() ? "', which does not exist" : "'")
              + ". Give a Spark home (the folder that holds jars/), or a class path.");
    }
    return install;
  }

  private static List<Path> classPathOf(
      String location, Properties defaults, Map<String, String> environment) throws IOException {
    if (isClassPath(location)) {
      return expand(location);
    }
    Path home = Path.of(location).toAbsolutePath();
    if (!Files.isDirectory(home.resolve("jars"))) {
      List<Path> entries = new ArrayList<>(expand(location));
      entries.addAll(jarsIn(home));
      return entries;
    }

    // Vendors put their own Parquet and Hadoop before and after Spark's jars in these two ways.
    List<Path> entries =
        new ArrayList<>(expand(defaults.getProperty("spark.executor.extraClassPath", "")));
    entries.addAll(jarsIn(home.resolve("jars")));
    entries.addAll(expand(environment.getOrDefault("SPARK_DIST_CLASSPATH", "")));
    return entries;
  }

  private static boolean isClassPath(String location) {
    return location.contains(File.pathSeparator) || location.endsWith("*");
  }

  /** Only a Spark home has any. */
  private static Properties defaultsOf(String location, Map<String, String> environment)
      throws IOException {
    Properties defaults = new Properties();
    if (isClassPath(location) || !Files.isDirectory(Path.of(location, "jars"))) {
      return defaults;
    }
    Path file =
        Path.of(
            environment.getOrDefault("SPARK_CONF_DIR", Path.of(location, "conf").toString()),
            "spark-defaults.conf");
    if (Files.isRegularFile(file)) {
      try (Reader reader = Files.newBufferedReader(file, ISO_8859_1)) {
        defaults.load(reader);
      } catch (IllegalArgumentException malformed) {
        throw new IOException("cannot read " + file + ": " + malformed.getMessage(), malformed);
      }
    }
    return defaults;
  }

  /** As the JVM does, it leaves out what does not exist. */
  private static List<Path> expand(String classPath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String part : classPath.split(File.pathSeparator, -1)) {
      String entry = part.strip();
      if (entry.endsWith("*")) {
        entries.addAll(jarsIn(Path.of(entry.substring(0, entry.length() - 1)).toAbsolutePath()));
      } else if (!entry.isEmpty() && Files.exists(Path.of(entry))) {
        entries.add(Path.of(entry).toAbsolutePath());
      }
    }
    return entries;
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    }
  }

  String location() {
    return location;
  }

  /** Where Spark is, short enough to print. */
  String label() {
    return location.contains(File.pathSeparator) ? "the given class path" : location;
  }

  List<Path> classPath() {
    return classPath;
  }

  ClassFiles files() {
    return ClassFiles.of(loader);
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
