package io.rowview.matrix;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A library whose builds the matrix knows, and the generations of advice that they can get. */
public final class Library {
  /** In place of the version of a library that is not installed. */
  public static final String ABSENT = "absent";

  /** In place of the artifact of a library that Maven has not built. */
  public static final String MANIFEST = "META-INF/MANIFEST.MF";

  /** In place of the artifact, for Iceberg. */
  private static final String ICEBERG_BUILD = "iceberg-build.properties";

  public static final Library SPARK =
      new Library("spark", "Spark", "org.apache.spark.sql.execution.datasources.OutputWriter", "")
          .from("0", "v3_5")
          .from("4.0", "v4_0")
          .from("4.1", "v4_1")
          .from("4.1.2", "v4_0")
          .from("4.3", "v4_3");

  public static final Library PARQUET =
      new Library(
              "parquet",
              "parquet-java",
              "org.apache.parquet.column.ParquetProperties",
              "org.apache.parquet/parquet-column",
              Patch.PARQUET)
          .from("0", "v1_13")
          .from("1.14", "v1_14")
          .from("1.16", "v1_16");

  public static final Library ORC =
      new Library("orc", "ORC", "org.apache.orc.OrcFile", "org.apache.orc/orc-core", Patch.ORC)
          .from("0", "v1_9");

  public static final Library DELTA =
      new Library(
              "delta", "Delta Lake", "org.apache.spark.sql.delta.DeltaLog", MANIFEST, Patch.DELTA)
          .from("0", "v3_2")
          .from("4.0", "v4_0")
          .from("4.1", "v4_1");

  public static final Library ICEBERG =
      new Library(
              "iceberg",
              "Iceberg",
              "org.apache.iceberg.spark.source.SparkWrite",
              ICEBERG_BUILD,
              Patch.ICEBERG)
          .from("0", "v1_7")
          .from("1.8", "v1_8")
          .from("1.12", "v1_12");

  private final String id;
  private final String title;
  private final String markerClass;
  private final String artifact;
  private final Set<Patch> ownPatches;
  private final Map<String, String> generationsByOldestVersion = new LinkedHashMap<>();

  /**
   * Describes a library that has no generation yet.
   *
   * @param markerClass a class that every build has
   * @param artifact the Maven group and artifact of that class, with a slash between them
   * @param ownPatches those that have no work where the library is absent
   */
  public Library(
      String id, String title, String markerClass, String artifact, Patch... ownPatches) {
    this.id = id;
    this.title = title;
    this.markerClass = markerClass;
    this.artifact = artifact;
    this.ownPatches = Set.of(ownPatches);
  }

  /**
   * Names the generation that {@code certify} tries from a version on. Older versions come first.
   */
  public Library from(String oldestVersion, String generation) {
    generationsByOldestVersion.put(oldestVersion, generation);
    return this;
  }

  /** The name in the matrix, in targets and in JSON. */
  public String id() {
    return id;
  }

  public String title() {
    return title;
  }

  public Set<Patch> ownPatches() {
    return ownPatches;
  }

  public Set<String> generations() {
    return new LinkedHashSet<>(generationsByOldestVersion.values());
  }

  public boolean isIn(ClassFiles files) {
    return files.classFile(markerClass).isPresent();
  }

  /** Whether a class of this name lies in the marker's Java package. */
  public boolean hasMarkerBeside(String className) {
    int length = markerClass.lastIndexOf('.');
    return className.lastIndexOf('.') == length
        && className.regionMatches(0, markerClass, 0, length);
  }

  /** What the build calls itself. That labels it, and never decides whether a patch applies. */
  public String versionIn(ClassFiles files) {
    if (artifact.isEmpty()) {
      return Versions.property(files.resource("spark-version-info.properties"), "version");
    }
    if (!isIn(files)) {
      return ABSENT;
    }
    if (artifact.equals(ICEBERG_BUILD)) {
      return icebergVersion(files.resourceBeside(markerClass, ICEBERG_BUILD));
    }
    return artifact.equals(MANIFEST)
        ? Versions.property(files.resourceBeside(markerClass, MANIFEST), "Implementation-Version")
        : Versions.property(
            files.resourceBeside(markerClass, "META-INF/maven/" + artifact + "/pom.properties"),
            "version");
  }

  /** The generation to try on a build that the matrix does not know yet. */
  public String likelyGeneration(String version) {
    String likely = generations().iterator().next();
    for (Map.Entry<String, String> start : generationsByOldestVersion.entrySet()) {
      if (Versions.compare(start.getKey(), version) <= 0) {
        likely = start.getValue();
      }
    }
    return likely;
  }

  /** A package of advice may describe its own library, and is loaded more than once. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Library library && id.equals(library.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return title;
  }

  /** Release 1.9.0 has its version only in the name of its tag. */
  private static String icebergVersion(Optional<byte[]> build) {
    String version = Versions.property(build, "git.build.version");
    return version.equals("unspecified")
        ? Versions.property(build, "git.closest.tag.name")
            .replaceAll("^apache-iceberg-|-rc\\d+$", "")
        : version;
  }
}
