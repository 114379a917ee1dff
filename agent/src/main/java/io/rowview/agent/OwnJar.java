package io.rowview.agent;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Optional;

/** Where rowview's jar is, and the matrix that {@code certify --if-needed} keeps beside it. */
public final class OwnJar {
  public static final String MATRIX = "rowview-matrix.txt";

  private OwnJar() {}

  public static Path path() {
    try {
      return Path.of(OwnJar.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The file need not exist. */
  public static Path matrix() {
    return path().resolveSibling(MATRIX);
  }

  /** A jar on the boot class path has no known place. */
  public static Optional<Path> storedMatrix() {
    CodeSource source = OwnJar.class.getProtectionDomain().getCodeSource();
    return source == null ? Optional.empty() : Optional.of(matrix()).filter(Files::exists);
  }
}
