package io.rowview.logs;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the files that a user names, those in folders, and those in a history server's zip. */
public record Logs(LineSink sink) {
  private static final String STANDARD_INPUT = "-";
  private static final Pattern ROLLED = Pattern.compile("events_(\\d+)_([^.]+).*");

  /** Hadoop's checksums, the status marks of rolling logs, and what desktops leave in folders. */
  private static final Pattern NO_LOG = Pattern.compile("\\..*|appstatus_.*");

  public static void read(List<String> names, LineSink sink) throws IOException {
    Logs logs = new Logs(sink);
    Set<Path> files = new LinkedHashSet<>();
    for (String name : names) {
      if (name.equals(STANDARD_INPUT)) {
        logs.readStream(name, System.in);
        sink.endOfLog();
      } else {
        files.addAll(filesAt(Path.of(name)));
      }
    }
    logs.readFiles(files);
  }

  private static List<Path> filesAt(Path named) throws IOException {
    try (Stream<Path> found = Files.walk(named, FileVisitOption.FOLLOW_LINKS)) {
      return found
          .filter(file -> !Files.isDirectory(file))
          .filter(file -> file.equals(named) || Files.isRegularFile(file))
          .filter(file -> !NO_LOG.matcher(nameOf(file)).matches() || isNamedReport(file, named))
          .map(file -> file.toAbsolutePath().normalize())
          .sorted()
          .toList();
    } catch (UncheckedIOException unreadable) {
      throw cannotRead(named, Objects.requireNonNull(unreadable.getCause()));
    } catch (IOException unreadable) {
      throw cannotRead(named, unreadable);
    }
  }

  /** A hidden file is read if the user names it, unless it is a checksum. */
  private static boolean isNamedReport(Path file, Path named) {
    return file.equals(named) && !nameOf(file).endsWith(".crc");
  }

  private void readFiles(Iterable<Path> files) throws IOException {
    Map<Path, List<Path>> partsByLog = new LinkedHashMap<>();
    for (Path file : files) {
      Matcher rolled = ROLLED.matcher(nameOf(file));
      Path log = rolled.matches() ? file.resolveSibling(rolled.group(2)) : file;
      partsByLog.computeIfAbsent(log, unused -> new ArrayList<>()).add(file);
    }
    for (List<Path> parts : partsByLog.values()) {
      parts.sort(comparing(Logs::indexOf));
      for (Path part : withoutCompacted(parts)) {
        readFile(part);
      }
      sink.endOfLog();
    }
  }

  /** A compact file stands for all parts up to its own index. */
  private static List<Path> withoutCompacted(List<Path> parts) {
    List<Path> kept = new ArrayList<>(parts);
    for (Path part : parts) {
      if (nameOf(part).endsWith(".compact")) {
        kept.removeIf(old -> !old.equals(part) && indexOf(old).compareTo(indexOf(part)) <= 0);
      }
    }
    return kept;
  }

  private void readFile(Path file) throws IOException {
    try {
      if (nameOf(file).endsWith(".zip")) {
        try (FileSystem zip = FileSystems.newFileSystem(file, Logs.class.getClassLoader())) {
          readFiles(filesAt(zip.getPath("/")));
        }
      } else {
        try (InputStream stream = Files.newInputStream(file)) {
          readStream(nameOf(file), stream);
        }
      }
    } catch (IOException | ProviderNotFoundException unreadable) {
      throw cannotRead(file, unreadable);
    }
  }

  /** The log of a running or killed application ends in the middle of a block. */
  private void readStream(String name, InputStream stream) {
    try {
      new LineReader(sink).read(Codecs.decompressing(name, stream));
    } catch (IOException damaged) {
      sink.torn();
    }
  }

  private static BigInteger indexOf(Path part) {
    Matcher rolled = ROLLED.matcher(nameOf(part));
    return rolled.matches() ? new BigInteger(rolled.group(1)) : BigInteger.ZERO;
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static IOException cannotRead(Path file, Exception cause) {
    String why;
    if (cause instanceof NoSuchFileException) {
      why =
          file.toString().matches("\\w{2,}:/.*")
              ? "only local files are read, so copy it to this machine first"
              : "there is no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      why = "no permission for " + cause.getMessage();
    } else {
      why = cause instanceof ProviderNotFoundException ? "it is no zip file" : cause.getMessage();
    }
    return new IOException("cannot read " + file + ": " + why, cause);
  }
}
