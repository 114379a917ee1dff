package io.rowview.matrix;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Properties;

/**
 * What an installation calls itself. It labels a build, and never decides whether a patch applies.
 */
public record Versions(String spark, String scala, String parquet, String orc) {
  private static final String UNKNOWN = "unknown";

  static final Comparator<Versions> OLDEST_FIRST =
      Comparator.comparing((Versions versions) -> numbers(versions.spark), Arrays::compare)
          .thenComparing(Versions::toString);

  public static Versions of(ClassFiles files) {
    String scala = property(files.resource("library.properties"), "version.number");
    int patchLevel = scala.indexOf('.', scala.indexOf('.') + 1);
    return new Versions(
        property(files.resource("spark-version-info.properties"), "version"),
        patchLevel < 0 ? scala : scala.substring(0, patchLevel),
        ofArtifact(
            files,
            "org.apache.parquet/parquet-column",
            "org.apache.parquet.column.ParquetProperties"),
        ofArtifact(files, "org.apache.orc/orc-core", "org.apache.orc.OrcFile"));
  }

  private static String ofArtifact(ClassFiles files, String artifact, String itsClass) {
    String path = "META-INF/maven/" + artifact + "/pom.properties";
    return property(files.resourceBeside(itsClass, path), "version");
  }

  private static String property(Optional<byte[]> content, String key) {
    Properties properties = new Properties();
    try {
      properties.load(new ByteArrayInputStream(content.orElse(new byte[0])));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    String value = properties.getProperty(key, "").strip().replace(' ', '_');
    return value.isEmpty() ? UNKNOWN : value;
  }

  private static long[] numbers(String version) {
    return Arrays.stream(version.split("\\D+", -1))
        .filter(part -> !part.isEmpty() && part.length() < 19)
        .mapToLong(Long::parseLong)
        .toArray();
  }

  @Override
  public String toString() {
    return "Spark " + spark + ", Scala " + scala + ", parquet-java " + parquet + ", ORC " + orc;
  }
}
