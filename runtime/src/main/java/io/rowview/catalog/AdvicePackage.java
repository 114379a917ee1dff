package io.rowview.catalog;

import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one package of advice tells the agent. Its fingerprint targets are in the file {@code
 * targets.txt} beside the class. The agent asks before the library has loaded, so making one and
 * asking for its hooks must load no class of the library.
 */
public interface AdvicePackage {
  /** The library whose classes get the hooks. Any other than Spark may arrive with a job. */
  default Library library() {
    return Library.SPARK;
  }

  /** The libraries that come with the hooked one, and that have fingerprint targets too. */
  default List<Library> companions() {
    return List.of();
  }

  /**
   * For a library other than Spark, our further packages that name its classes or a companion's.
   * Like this package, they are defined again for each copy of the library.
   */
  default List<String> linkedPackages() {
    return List.of();
  }

  default Optional<Relocation> relocation() {
    return Optional.empty();
  }

  /** Those that this package adds. Its advice may also call the gates of Spark's packages. */
  default List<Gate> gates() {
    return List.of();
  }

  /** Advice on one method runs in this order. */
  List<Hook> hooks();

  /** Queries whose rows {@code certify} stores as Parquet, by the name of their view. */
  default Map<String, String> certifyInputs() {
    return Map.of();
  }

  /** The settings that Spark must start with, if the package's library is installed. */
  default Map<String, String> certifySession() {
    return Map.of();
  }

  default List<CertifyCase> certifyCases() {
    return List.of();
  }

  /** For a patch that writes no file: named results, which must be the same with and without it. */
  default Map<Patch, Map<String, String>> certifyResults() {
    return Map.of();
  }
}
