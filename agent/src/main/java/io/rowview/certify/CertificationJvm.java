package io.rowview.certify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;

import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Runs the {@link Certification} in a JVM of its own, on the class path of the Spark under test.
 */
public record CertificationJvm(
    Path jar,
    List<Path> spark,
    List<String> javaOptions,
    Map<Library, String> generations,
    Trial trial) {
  /** Its lines on standard output, which Spark's log may share, begin with one of these. */
  static final String PROGRESS = "rowview-progress ";

  static final String FAILED = "rowview-failed ";
  static final String PATCHING = "rowview-patching";
  static final String FINISHED = "rowview-finished";

  private static final String MAIN_CLASS = "io.rowview.certify.Certification";
  private static final int MOST_MINUTES = 15;

  /** The packages that Spark's own launcher opens. */
  private static final String OPENED =
      "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util"
          + " java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch"
          + " sun.nio.cs sun.security.action sun.util.calendar";

  /** Returns the patches that failed, each with why. The files of a failed run are kept. */
  public Map<Patch, String> run(Consumer<String> progress)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("rowview-certify");
    Path log = folder.resolve("spark.log");
    ProcessBuilder builder =
        new ProcessBuilder(command(folder)).directory(folder.toFile()).redirectError(log.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    Thread reaper = new Thread(process::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(reaper);
    CompletableFuture.delayedExecutor(MOST_MINUTES, MINUTES).execute(process::destroyForcibly);
    Map<Patch, String> failures;
    try {
      failures = follow(process, log, progress);
      failures.keySet().retainAll(trial.patches());
      process.waitFor();
    } finally {
      process.destroyForcibly();
      Runtime.getRuntime().removeShutdownHook(reaper);
    }
    if (failures.isEmpty()) {
      delete(folder);
    } else {
      progress.accept("The files and Spark's log are kept in " + folder);
    }
    return failures;
  }

  private static Map<Patch, String> follow(Process process, Path log, Consumer<String> progress)
      throws IOException {
    Map<Patch, String> failures = new EnumMap<>(Patch.class);
    boolean patching = false;
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith(PROGRESS)) {
        progress.accept(line.substring(PROGRESS.length()));
      } else if (line.startsWith(FAILED)) {
        String[] words = line.split(" ", 3);
        failures.putIfAbsent(Patch.named(words[1]), words[2]);
      } else if (line.equals(FINISHED)) {
        return failures;
      }
      patching |= line.equals(PATCHING);
    }
    if (!patching) {
      throw new IOException(
          "stock Spark does not run on this class path and Java "
              + Runtime.version().feature()
              + ": "
              + firstError(log)
              + "; see "
              + log);
    }
    for (Patch patch : Patch.values()) {
      failures.putIfAbsent(patch, "the JVM crashed or hung before the last comparison");
    }
    return failures;
  }

  private static String firstError(Path log) throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      return lines
          .filter(line -> line.matches("(Exception in thread|Error|Unrecognized|Invalid).*"))
          .findFirst()
          .orElse("its JVM ended");
    }
  }

  private List<String> command(Path folder) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The run is too short for the optimising compiler or a concurrent collector to pay.
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Xmx1g"));
    // With one compiler the default is 48 MB, which the writes can fill.
    command.add("-XX:ReservedCodeCacheSize=240m");
    // Spark's classes would otherwise cause a full collection each time that their space grows.
    command.add("-XX:MetaspaceSize=384m");
    for (String name : OPENED.split(" ", -1)) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    // As Spark's launcher does. Arrow needs it from Java 25 on.
    command.add("-Dio.netty.noUnsafe=false");
    command.add("-Dio.netty.tryReflectionSetAccessible=true");
    command.addAll(javaOptions);
    command.add("-javaagent:" + premainJar(folder));
    // A class path can be longer than a command line.
    String classPath =
        Stream.concat(Stream.of(jar), spark.stream())
            .map(entry -> entry.toString().replace("\\", "\\\\").replace("\"", "\\\""))
            .collect(joining(File.pathSeparator, "-cp \"", "\""));
    command.add("@" + Files.writeString(folder.resolve("class-path"), classPath));
    command.add(MAIN_CLASS);
    command.addAll(trial.toArguments());
    generations.forEach((library, generation) -> command.addAll(List.of(library.id(), generation)));
    return command;
  }

  /** A manifest alone, which gives that JVM the means to start the agent after stock has run. */
  private static String premainJar(Path folder) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", MAIN_CLASS);
    attributes.putValue("Can-Retransform-Classes", "true");
    String name = "premain.jar";
    new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest).close();
    return name;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
