package io.rowview.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The builds that each patch is known to be right on: the bundled ones, and a user's own. */
public final class Matrix {
  private static final int NAMED_DIFFERENCES = 3;

  private final Optional<Path> certified;

  public Matrix(Optional<Path> certified) {
    this.certified = certified;
  }

  public List<Build> builds() throws IOException {
    List<Build> builds = new ArrayList<>();
    for (MatrixFile file : read(false)) {
      builds.addAll(file.builds());
    }
    return builds;
  }

  public static List<Build> buildsIn(Path file) throws IOException {
    return read(file, false).builds();
  }

  /** Those of the patches whose code in this installation is no known build, each with why. */
  public Map<Patch, String> refusals(ClassFiles files, Set<Patch> patches) throws IOException {
    List<Build> builds = builds();
    long checksum = Fingerprint.checksum(files);
    for (Build build : builds) {
      if (build.checksum() == checksum && build.digests().keySet().containsAll(patches)) {
        return Map.of();
      }
    }
    Fingerprint found = Fingerprint.of(files, patches);
    List<Patch> unknown = new ArrayList<>();
    for (Patch patch : patches) {
      if (!knows(builds, patch, found.digest(patch))) {
        unknown.add(patch);
      }
    }
    Map<Patch, String> refusals = new EnumMap<>(Patch.class);
    if (!unknown.isEmpty()) {
      List<MatrixFile> known = read(true);
      Versions versions = Versions.of(files);
      for (Patch patch : unknown) {
        refusals.put(patch, explain(patch, found, versions, known));
      }
    }
    return refusals;
  }

  private static boolean knows(List<Build> builds, Patch patch, long digest) {
    for (Build build : builds) {
      if (Objects.equals(build.digests().get(patch), digest)) {
        return true;
      }
    }
    return false;
  }

  /** Names what differs from the nearest known build; of equals, from the same Spark's. */
  private static String explain(
      Patch patch, Fingerprint found, Versions versions, List<MatrixFile> known) {
    record Neighbour(Versions versions, List<String> differences) {}
    SortedMap<Integer, Neighbour> nearest = new TreeMap<>();
    for (MatrixFile file : known) {
      for (int i = 0; i < file.builds().size(); i++) {
        Build build = file.builds().get(i);
        boolean sameSpark = versions.spark().equals(build.versions().spark());
        // Builds with one digest differ alike, and comparing them all would slow start-up.
        if (build.digests().containsKey(patch) && (sameSpark || !repeats(file, i, patch))) {
          List<String> differences = found.differences(file.fingerprints().get(i), patch);
          nearest.put(
              differences.size() * 2 + (sameSpark ? 0 : 1),
              new Neighbour(build.versions(), differences));
        }
      }
    }
    Optional<Neighbour> closest = nearest.values().stream().findFirst();
    if (closest.isEmpty() || closest.get().differences().isEmpty()) {
      return "it has not passed the comparisons on this build";
    }
    List<String> differences = new ArrayList<>(closest.get().differences());
    differences.sort(Comparator.comparing(member -> member.contains("<")));
    int more = differences.size() - NAMED_DIFFERENCES;
    return String.join(", ", more > 0 ? differences.subList(0, NAMED_DIFFERENCES) : differences)
        + (more > 0 ? " and " + more + " more" : "")
        + (differences.size() == 1 ? " differs" : " differ")
        + " from Spark "
        + closest.get().versions().spark();
  }

  private static boolean repeats(MatrixFile file, int index, Patch patch) {
    List<Build> later = file.builds().subList(index + 1, file.builds().size());
    return knows(later, patch, file.builds().get(index).digests().getOrDefault(patch, 0L));
  }

  private List<MatrixFile> read(boolean withMembers) throws IOException {
    List<MatrixFile> files = new ArrayList<>();
    try (BufferedReader bundled = Resources.open("matrix.txt")) {
      files.add(MatrixFile.read(bundled, withMembers));
    }
    if (certified.isPresent()) {
      files.add(read(certified.get(), withMembers));
    }
    return files;
  }

  private static MatrixFile read(Path path, boolean withMembers) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(path)) {
      return MatrixFile.read(reader, withMembers);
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

  /** Fails unless a file is a matrix that {@link #record} could add to, or is not there yet. */
  public static void requireAppendable(Path path) throws IOException {
    if (Files.exists(path)) {
      read(path, true);
    } else if (!Files.isDirectory(path.toAbsolutePath().resolveSibling(""))) {
      throw new IOException("cannot write the matrix " + path + ": its folder does not exist");
    }
  }

  /**
   * Adds an installation to a matrix file, in place of an earlier one of the same versions. Several
   * processes may add to one file at once.
   */
  public static void record(Path path, ClassFiles files, Set<Patch> passed, int java)
      throws IOException {
    SortedMap<Build, Fingerprint> builds =
        new TreeMap<>(Comparator.comparing(Build::versions, Versions.OLDEST_FIRST));
    Fingerprint fingerprint = Fingerprint.of(files, EnumSet.allOf(Patch.class));
    Build added = Build.of(files, java, fingerprint, passed);
    builds.put(added, fingerprint);
    try (FileChannel file = FileChannel.open(path, CREATE, READ, WRITE)) {
      file.lock();
      MatrixFile earlier =
          MatrixFile.read(new BufferedReader(Channels.newReader(file, UTF_8)), true);
      for (int i = 0; i < earlier.builds().size(); i++) {
        Build build = earlier.builds().get(i);
        builds.putIfAbsent(build, earlier.fingerprints().get(i));
        if (build.versions().equals(added.versions()) && build.digests().equals(added.digests())) {
          added.javas().addAll(build.javas());
        }
      }
      byte[] text = MatrixFile.text(builds).getBytes(UTF_8);
      Channels.newOutputStream(file.truncate(0)).write(text);
    }
  }
}
