package io.rowview.apps.jar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.fork.Build;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class JarIT {
  private static final String NESTED = "META-INF/write-path/";
  private static final String SBOM = "META-INF/sbom/rowview.cdx.json";
  private static final int JAVA_8 = 52;
  private static final int JAVA_11 = 55;
  private static final Map<String, byte[]> FILES = new TreeMap<>();

  @BeforeAll
  static void readTheJar() throws IOException {
    try (ZipFile jar = new ZipFile(JarRun.JAR)) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (!entry.isDirectory()) {
          FILES.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
        }
      }
    }
  }

  @Test
  void holdsOnlyOurPackagesAndTheLicences() {
    assertThat(FILES.keySet())
        .filteredOn(
            name -> !name.startsWith("io/rowview/") && !name.startsWith(NESTED + "io/rowview/"))
        .containsExactlyInAnyOrder(
            "META-INF/MANIFEST.MF",
            "META-INF/LICENSE",
            "META-INF/NOTICE",
            "META-INF/licenses/ASM",
            "META-INF/licenses/JMustache",
            "META-INF/services/org.apache.spark.status.AppHistoryServerPlugin",
            SBOM);
  }

  @Test
  void theNoticeNamesEveryShadedLibrary() {
    List<String> libraries =
        FILES.keySet().stream()
            .filter(name -> name.startsWith("io/rowview/shaded/"))
            .map(name -> name.split("/", -1)[3])
            .distinct()
            .toList();

    assertThat(libraries)
        .containsExactly(
            "aircompressor", "bytebuddy", "gson", "jmustache", "lz4", "lzf", "picocli");
    assertThat(text("META-INF/NOTICE"))
        .contains(
            "aircompressor", "ASM", "Byte Buddy", "Gson", "JMustache", "lz4", "LZF", "picocli");
  }

  @Test
  void theSbomGivesTheVersionOfEveryShadedLibraryAndNoOther() throws IOException {
    JsonNode sbom = new ObjectMapper().readTree(FILES.get(SBOM));

    assertThat(sbom.at("/metadata/component/version").asText()).isEqualTo(Build.version());
    assertThat(sbom.get("components"))
        .allMatch(library -> library.get("version").asText().matches("\\d.*"))
        .filteredOn(library -> !library.get("group").asText().equals("io.rowview"))
        .map(library -> library.get("name").asText())
        .containsExactlyInAnyOrder(
            "aircompressor",
            "asm",
            "asm-commons",
            "byte-buddy",
            "byte-buddy-agent",
            "gson",
            "jmustache",
            "lz4-java",
            "compress-lzf",
            "picocli");
  }

  @Test
  void holdsNoNativeCode() {
    assertThat(FILES.keySet())
        .filteredOn(name -> name.contains("io/rowview/"))
        .allMatch(name -> name.matches(".*\\.(class|txt|html|js)"));
  }

  @Test
  void hidesTheWritePathFromTheSystemLoader() {
    assertThat(FILES.keySet())
        .contains(
            NESTED + "io/rowview/engine/write/route/Router.class",
            NESTED + "io/rowview/advice/gate/Gates.class")
        .noneMatch(name -> name.matches("io/rowview/(engine|plan|advice)/.*"));
  }

  @Test
  void theWritePathUsesOurCopyOfEachLibrary() {
    assertThat(FILES.keySet())
        .filteredOn(name -> name.endsWith(".class") && !name.contains("/shaded/"))
        .noneMatch(
            name -> text(name).contains("com/google/") || text(name).contains("net/bytebuddy"));
  }

  @Test
  void theEntryPointsLoadOnJava8AndTheRestOnJava11() {
    assumeTrue(Build.coverageAgent().isEmpty(), "a jar for coverage is not lowered");
    assertThat(version("io/rowview/Launcher.class")).isEqualTo(JAVA_8);
    assertThat(version("io/rowview/RowviewPlugin.class")).isEqualTo(JAVA_8);
    assertThat(FILES.keySet())
        .filteredOn(name -> name.endsWith(".class"))
        .allMatch(name -> version(name) <= JAVA_11);
  }

  private static int version(String className) {
    return ByteBuffer.wrap(FILES.get(className)).getShort(6);
  }

  private static String text(String name) {
    return new String(FILES.get(name), ISO_8859_1);
  }
}
