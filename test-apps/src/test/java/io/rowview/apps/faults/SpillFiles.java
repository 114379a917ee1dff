package io.rowview.apps.faults;

import io.rowview.apps.fork.Build;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files in Spark's local directories, but for shuffle output. */
public final class SpillFiles {
  private SpillFiles() {}

  public static List<Path> list() {
    return below(Build.work().resolve("tmp").toFile())
        .filter(file -> file.getPath().contains("blockmgr-"))
        .filter(file -> !file.getName().startsWith("shuffle_"))
        .map(File::toPath)
        .toList();
  }

  /** {@code Files.walk} fails when a file vanishes beneath it. */
  private static Stream<File> below(File file) {
    File[] children = file.listFiles();
    return children == null
        ? Stream.of(file).filter(File::isFile)
        : Stream.of(children).flatMap(SpillFiles::below);
  }
}
