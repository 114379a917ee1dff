package io.rowview.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The Spark that a command is about: the one named, or else the one that the user would run. */
final class SparkFinder {
  private static final int PYTHON_SECONDS = 20;

  /** Finds the package without importing it, and without looking in the working directory. */
  private static final String WHERE_IS_PYSPARK =
      "import sys; sys.path = [p for p in sys.path if p]; import importlib.util as u;"
          + " print(u.find_spec('pyspark').submodule_search_locations[0])";

  @Parameters(
      arity = "0..1",
      paramLabel = "SPARK",
      description = {
        "A Spark home, a folder of jars, a class path, or @FILE with a class path in it.",
        "By default SPARK_HOME, then Python's pyspark, then the spark-submit on PATH."
      })
  private @Nullable String named;

  @Option(
      names = "--jars",
      paramLabel = "JAR,...",
      description = "Jars that jobs bring along, such as Delta Lake's or Iceberg's.")
  private String jars = "";

  @Option(
      names = "--packages",
      paramLabel = "GROUP:ARTIFACT:VERSION,...",
      description = "Packages that jobs bring along, and that spark-submit has fetched already.")
  private String packages = "";

  /** The options that name a job's jars, as the user would type them again. */
  String jobOptions() {
    return (jars.isEmpty() ? "" : " --jars " + Recipe.quoted(jars))
        + (packages.isEmpty() ? "" : " --packages " + Recipe.quoted(packages));
  }

  SparkInstall find() throws IOException {
    Map<String, String> environment = System.getenv();
    return SparkInstall.at(
        named == null ? search(environment) : named, jars, packages, environment);
  }

  static String search(Map<String, String> environment) throws IOException {
    return Optional.ofNullable(environment.get("SPARK_HOME"))
        .filter(home -> !home.isBlank())
        .or(() -> pyspark(environment))
        .or(() -> onPath("spark-submit", environment).flatMap(SparkFinder::homeOf))
        .orElseThrow(
            () ->
                new IOException(
                    "found no Spark: SPARK_HOME is not set, Python has no pyspark, and PATH has no"
                        + " spark-submit. Give a Spark home or a class path."));
  }

  private static Optional<String> pyspark(Map<String, String> environment) {
    return Stream.of(environment.getOrDefault("PYSPARK_PYTHON", "python3"), "python")
        .flatMap(python -> onPath(python, environment).flatMap(SparkFinder::askPython).stream())
        .findFirst();
  }

  private static Optional<String> askPython(Path python) {
    try {
      Process process =
          new ProcessBuilder(python.toString(), "-c", WHERE_IS_PYSPARK)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        if (!process.waitFor(PYTHON_SECONDS, SECONDS) || process.exitValue() != 0) {
          return Optional.empty();
        }
        return new String(process.getInputStream().readAllBytes(), Charset.defaultCharset())
            .lines()
            .reduce((earlier, last) -> last);
      } finally {
        process.destroy();
      }
    } catch (IOException broken) {
      return Optional.empty();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** A program given by its absolute path resolves to itself. */
  private static Optional<Path> onPath(String program, Map<String, String> environment) {
    return Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of(program, program + ".exe").map(Path.of(folder)::resolve))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static Optional<String> homeOf(Path sparkSubmit) {
    try {
      return Optional.of(sparkSubmit.toRealPath().resolveSibling("..").normalize().toString());
    } catch (IOException broken) {
      return Optional.empty();
    }
  }
}
