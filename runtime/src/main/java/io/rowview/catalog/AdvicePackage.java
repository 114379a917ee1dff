package io.rowview.catalog;

import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/**
 * What one package of advice tells the agent. Its fingerprint targets are in the file {@code
 * targets.txt} beside the class. The agent asks before the library has loaded, so making one and
 * asking for its hooks must load no class of the library.
 */
public interface AdvicePackage {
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
