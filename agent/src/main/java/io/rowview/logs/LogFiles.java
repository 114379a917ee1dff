package io.rowview.logs;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files at a path, and puts those of a rolled log together. */
final class LogFiles {
  private static final Pattern ROLLED = Pattern.compile("events_(\\d+)_([^.]+).*");

  /** Databricks writes to {@code eventlog}, and moves each earlier part to a name with its time. */
  private static final Pattern ROLLED_BY_DATABRICKS =
      Pattern.compile("eventlog(-\\d{4}-[-\\d]+(\\.gz)?)?");

  /** Hadoop's checksums, the status marks of rolling logs, and what desktops leave in folders. */
  private static final Pattern NO_LOG = Pattern.compile("\\..*|appstatus_.*");

  private LogFiles() {}

  /** What cannot be looked at is listed too, so that the attempt to read it gives the cause. */
  static List<Path> at(Path named) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        named,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.equals(named) || attributes.isRegularFile()) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
            if (file.equals(named) && !Files.exists(finished(file))) {
              throw cause;
            }
            found.add(file);
            return FileVisitResult.CONTINUE;
          }
        });
    return found.stream()
        .filter(file -> !NO_LOG.matcher(nameOf(file)).matches() || isNamedReport(file, named))
        .map(file -> file.toAbsolutePath().normalize())
        .sorted()
        .toList();
  }

  /** A hidden file is read if the user names it, unless it is a checksum. */
  private static boolean isNamedReport(Path file, Path named) {
    return file.equals(named) && !nameOf(file).endsWith(".crc");
  }

  /** The name that Spark gives a log when its application ends. */
  static Path finished(Path file) {
    return file.resolveSibling(nameOf(file).replaceFirst("\\.inprogress$", ""));
  }

  /** Each log as its parts, in their order. */
  static List<List<Path>> asLogs(Collection<Path> files) {
    Map<Path, List<Path>> partsByLog = new LinkedHashMap<>();
    files.forEach(
        file -> partsByLog.computeIfAbsent(logOf(file), unused -> new ArrayList<>()).add(file));
    return partsByLog.values().stream().map(LogFiles::inOrder).toList();
  }

  private static Path logOf(Path file) {
    Matcher rolled = ROLLED.matcher(nameOf(file));
    if (rolled.matches()) {
      return file.resolveSibling(rolled.group(2));
    }
    return ROLLED_BY_DATABRICKS.matcher(nameOf(file)).matches()
        ? file.resolveSibling("eventlog")
        : file;
  }

  /** A compact file stands for all parts up to its own index. */
  private static List<Path> inOrder(List<Path> parts) {
    List<Path> kept = new ArrayList<>(parts);
    for (Path part : parts) {
      if (nameOf(part).endsWith(".compact")) {
        kept.removeIf(old -> !old.equals(part) && indexOf(old).compareTo(indexOf(part)) <= 0);
      }
    }
    kept.sort(
        comparing(LogFiles::indexOf)
            .thenComparing(part -> nameOf(part).equals("eventlog"))
            .thenComparing(LogFiles::nameOf));
    return kept;
  }

  private static BigInteger indexOf(Path part) {
    Matcher rolled = ROLLED.matcher(nameOf(part));
    return rolled.matches() ? new BigInteger(rolled.group(1)) : BigInteger.ZERO;
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
