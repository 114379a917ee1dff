package io.rowview.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A user's matrix on disk. Every error names the file, and says what is wrong with it. */
public record MatrixFile(Path path) {
  /** An agent takes no lock, since its file may lie on a store that has none. */
  List<Comparison> read(Targets targets) throws IOException {
    List<Comparison> comparisons = read(false);
    EarlierTargets.narrow(comparisons, targets);
    return comparisons.stream().map(Comparison::withoutUnreachedFeatures).toList();
  }

  private List<Comparison> read(boolean waitForWriters) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      if (waitForWriters) {
        file.lock(0, Long.MAX_VALUE, true);
      }
      return comparisonsIn(file);
    } catch (NoSuchFileException missing) {
      throw new IOException("the matrix " + path + " does not exist", missing);
    } catch (CharacterCodingException binary) {
      throw new IOException("the matrix " + path + " is not text in UTF-8", binary);
    } catch (AccessDeniedException denied) {
      throw new IOException("cannot read the matrix " + path + ": permission denied", denied);
    } catch (IOException unreadable) {
      throw new IOException(
          "cannot read the matrix " + path + ": " + unreadable.getMessage(), unreadable);
    }
  }

  /** Fails unless the file is a matrix that {@link #record} could add to, or is not there yet. */
  public void requireAppendable() throws IOException {
    Path folder = path.toAbsolutePath().resolveSibling("");
    if (Files.exists(path)) {
      read(true);
    } else if (!Files.isDirectory(folder)) {
      throw new IOException("cannot write the matrix " + path + ": its folder does not exist");
    }
    if (!Files.isWritable(Files.exists(path) ? path : folder)) {
      throw new IOException("cannot write the matrix " + path + ": permission denied");
    }
  }

  /**
   * Adds an installation, in place of an earlier one of the same versions. Several processes may
   * add to one file at once.
   *
   * @param generations the libraries that are installed, each with the generation that was tried
   */
  public void record(
      ClassFiles files,
      Map<Library, String> generations,
      Targets targets,
      Set<Patch> passed,
      int java)
      throws IOException {
    record(files, generations, targets, EnumSet.allOf(Patch.class), passed, java);
  }

  /**
   * The same, where only some patches were tried. Any other keeps its place from the earlier entry,
   * if the code that it depends on is still what was compared then.
   */
  public void record(
      ClassFiles files,
      Map<Library, String> generations,
      Targets targets,
      Set<Patch> tried,
      Set<Patch> passed,
      int java)
      throws IOException {
    List<Build> found = new ArrayList<>();
    generations.forEach(
        (library, generation) ->
            found.add(Build.of(library, generation, files, targets.in(library.id()))));
    Versions versions = Versions.of(files, generations.keySet());
    try (FileChannel file =
        FileChannel.open(
            path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      file.lock();
      List<Comparison> all = new ArrayList<>();
      List<Comparison> replaced = new ArrayList<>();
      Set<Patch> proved = new TreeSet<>(passed);
      List<Comparison> stored = comparisonsIn(file);
      EarlierTargets.narrow(stored, targets);
      for (Comparison earlier : stored) {
        (earlier.isReplacedBy(versions, targets) ? replaced : all).add(earlier);
      }
      for (Comparison earlier : replaced) {
        earlier.stillProvedIn(found).stream()
            .filter(patch -> !tried.contains(patch))
            .forEach(proved::add);
      }
      Comparison added =
          new Comparison(
              found.stream().map(build -> build.provingOnly(proved)).toList(),
              versions.scala(),
              new TreeSet<>(Set.of(java)),
              proved);
      for (Comparison earlier : replaced) {
        if (earlier.hasSameResultAs(added)) {
          added.javas().addAll(earlier.javas());
        }
      }
      all.add(0, added);
      byte[] text = MatrixWriter.text(all).getBytes(UTF_8);
      Channels.newOutputStream(file.truncate(0)).write(text);
    }
  }

  private static List<Comparison> comparisonsIn(FileChannel file) throws IOException {
    return MatrixReader.read(new BufferedReader(Channels.newReader(file, UTF_8)), true);
  }
}
