package io.rowview.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionsTest {
  private static final String POM = "META-INF/maven/org.apache.orc/orc-core/pom.properties";
  private static final String ORC_FILE = "org/apache/orc/OrcFile.class";

  @TempDir private Path folder;

  @Test
  void ignoresTheVersionOfARelocatedCopyThatComesFirst() throws IOException {
    URL[] classPath = {
      entry("iceberg", Map.of(POM, "version=1.9.7", "shaded/" + ORC_FILE, "")),
      entry("vendor's patch", Map.of(ORC_FILE, "")),
      entry("orc", Map.of(POM, "version=2.2.2", ORC_FILE, ""))
    };

    try (URLClassLoader loader = new URLClassLoader(classPath, null)) {
      assertThat(Library.ORC.versionIn(ClassFiles.of(loader))).isEqualTo("2.2.2");
    }
  }

  private URL entry(String name, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(name).resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return folder.resolve(name).toUri().toURL();
  }

  @ParameterizedTest
  @CsvSource({
    "3.5.1-amzn-1, v3_5",
    "4.0.0, v4_0",
    "4.1.1, v4_1",
    "4.1.10, v4_0",
    "4.3.0-preview1, v4_3",
    "unknown, v3_5"
  })
  void suggestsAGenerationForAVersion(String version, String generation) {
    assertThat(Library.SPARK.likelyGeneration(version)).isEqualTo(generation);
  }
}
