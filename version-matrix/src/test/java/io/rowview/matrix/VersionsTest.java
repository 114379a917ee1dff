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
      assertThat(Versions.of(ClassFiles.of(loader)).orc()).isEqualTo("2.2.2");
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
}
