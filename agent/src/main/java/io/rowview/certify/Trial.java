package io.rowview.certify;

import io.rowview.matrix.Patch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one run of the suite is to find out.
 *
 * @param patches those to try
 * @param unknown those of them whose own code is in doubt, and not only that of a feature
 * @param matrix with one, the agent runs only what this file and the bundled matrix admit, as it
 *     will in a job; the file need not exist
 */
public record Trial(Set<Patch> patches, Set<Patch> unknown, Optional<Path> matrix) {
  static final int ARGUMENTS = 3;

  List<String> toArguments() {
    return List.of(
        Patch.join(patches),
        Patch.join(unknown),
        matrix.map(file -> file.toAbsolutePath().toString()).orElse(""));
  }

  static Trial ofArguments(List<String> arguments) {
    return new Trial(
        Patch.split(arguments.get(0)),
        Patch.split(arguments.get(1)),
        Optional.of(arguments.get(2)).filter(file -> !file.isEmpty()).map(Path::of));
  }
}
