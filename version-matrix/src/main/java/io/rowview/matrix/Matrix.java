package io.rowview.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The builds that each patch is known to be right on: a user's own, and the bundled ones. */
public final class Matrix {
  private final Targets targets;
  private final Optional<MatrixFile> file;
  private final List<Comparison> own;
  private final List<Comparison> bundled;

  /** With every member's hash, which only a refusal needs. */
  private @Nullable List<Comparison> inFull;

  /** Reads the bundled matrix, and one that {@code certify} wrote if there is one. */
  public Matrix(Targets targets, Optional<Path> certified) throws IOException {
    this.targets = targets;
    this.file = certified.map(MatrixFile::new);
    this.own = file.isPresent() ? file.get().read(targets) : List.of();
    this.bundled = readBundled(false);
  }

  public List<Comparison> bundled() {
    return bundled;
  }

  /** Those in the user's file. */
  public List<Comparison> certified() {
    return own;
  }

  public Selection select(Library library, ClassFiles files) throws IOException {
    if (!library.isIn(files)) {
      return new Selection(library, true, Optional.empty(), Map.of());
    }
    Selector selector = new Selector(library, targets, afterOwn(bundled));
    Optional<String> same = selector.byChecksum(files);
    if (same.isPresent()) {
      return new Selection(library, false, same, Map.of(), own.isEmpty());
    }
    Targets inLibrary = targets.in(library.id());
    Fingerprint found = Fingerprint.of(files, inLibrary);
    Selector.Match match = selector.byFingerprint(found);
    Map<Part, String> refusals =
        match.parts().containsAll(inLibrary.parts())
            ? Map.of()
            : new NearestBuild(library, found, Library.SPARK.versionIn(files))
                .refusals(inLibrary, match.parts(), inFull());
    return new Selection(library, false, match.generation(), refusals);
  }

  /** The patches of a comparison that depend on more or other code than they did when it ran. */
  public Set<Patch> outdated(Comparison comparison) {
    return comparison.outdated(targets);
  }

  /** A sentence for the user, if the user's file has entries that no longer admit a patch. */
  public Optional<String> adviceToCertifyAgain() {
    Set<Patch> outdated = EnumSet.noneOf(Patch.class);
    for (Comparison comparison : own) {
      outdated.addAll(outdated(comparison));
    }
    return outdated.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the matrix "
                + file.orElseThrow().path()
                + " was written by a rowview whose patches depended on other code;"
                + " certify again for "
                + Patch.join(outdated));
  }

  List<Comparison> inFull() throws IOException {
    if (inFull == null) {
      inFull = afterOwn(readBundled(true));
    }
    return inFull;
  }

  private List<Comparison> afterOwn(List<Comparison> others) {
    List<Comparison> all = new ArrayList<>(own);
    all.addAll(others);
    return all;
  }

  private static List<Comparison> readBundled(boolean withMembers) throws IOException {
    InputStream stream = Objects.requireNonNull(Matrix.class.getResourceAsStream("matrix.txt"));
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      return MatrixReader.read(reader, withMembers);
    }
  }
}
