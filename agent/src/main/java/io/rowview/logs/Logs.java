package io.rowview.logs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Reads the files that a user names, those in folders, and those in a history server's zip. A file
 * that cannot be read is noted with the cause, and the others are still read.
 */
public record Logs(LineSink sink) {
  private static final String STANDARD_INPUT = "-";

  /** Fails only for a name at which there is nothing to be seen. */
  public static void read(List<String> names, LineSink sink) throws IOException {
    Logs logs = new Logs(sink);
    Set<Path> files = new LinkedHashSet<>();
    for (String name : names) {
      if (name.equals(STANDARD_INPUT)) {
        logs.readStream("standard input", System.in);
        sink.endOfLog();
        continue;
      }
      try {
        files.addAll(LogFiles.at(Path.of(name)));
      } catch (IOException unreadable) {
        String why =
            name.matches("\\w{2,}:/.*")
                ? "only local files are read, so copy it to this machine first"
                : causeOf(unreadable);
        throw new IOException("cannot read " + name + ": " + why, unreadable);
      }
    }
    logs.readFiles(files, "");
  }

  private void readFiles(Collection<Path> files, String archive) {
    for (List<Path> log : LogFiles.asLogs(files)) {
      log.forEach(part -> readFile(part, archive + part));
      sink.endOfLog();
    }
  }

  private void readFile(Path file, String name) {
    try {
      if (name.endsWith(".zip")) {
        try (FileSystem zip = FileSystems.newFileSystem(file, Logs.class.getClassLoader())) {
          readFiles(LogFiles.at(zip.getPath("/")), name);
        }
      } else {
        try (InputStream stream = open(file)) {
          readStream(name, stream);
        }
      }
    } catch (IOException | ProviderNotFoundException unreadable) {
      sink.skipped.files.put(name, causeOf(unreadable));
    }
  }

  /** An application may have ended since its log was listed. */
  private static InputStream open(Path file) throws IOException {
    try {
      return Files.newInputStream(file);
    } catch (NoSuchFileException renamed) {
      return Files.newInputStream(LogFiles.finished(file));
    }
  }

  /** The log of a running or killed application ends in the middle of a block. */
  private void readStream(String name, InputStream stream) {
    LineReader lines = new LineReader(sink);
    long skipped = sink.skipped.lines();
    try {
      lines.read(Codecs.decompressing(name, stream));
      if (!lines.foundUse() && sink.skipped.lines() > skipped) {
        sink.skipped.files.put(name, "none of its lines is of a kind that this command reads");
      }
    } catch (IOException damaged) {
      if (lines.foundUse()) {
        sink.torn();
      } else {
        sink.skipped.files.put(name, causeOf(damaged));
      }
    }
  }

  private static String causeOf(Exception failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "there is no permission to read it";
    } else if (failure instanceof FileSystemLoopException) {
      return "it links to a folder that it is in";
    } else if (failure instanceof ProviderNotFoundException) {
      return "it is no zip file";
    }
    return Objects.requireNonNullElse(failure.getMessage(), "it ends too early");
  }
}
