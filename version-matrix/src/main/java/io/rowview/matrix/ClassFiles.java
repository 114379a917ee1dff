package io.rowview.matrix;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The files of an installation as its class loader serves them. Reading one loads no class. */
@FunctionalInterface
public interface ClassFiles {
  Optional<byte[]> resource(String path);

  default Optional<byte[]> classFile(String className) {
    return resource(className.replace('.', '/').concat(".class"));
  }

  default boolean hasSpark() {
    return classFile("org.apache.spark.sql.execution.datasources.OutputWriter").isPresent();
  }

  static ClassFiles of(ClassLoader loader) {
    return path -> {
      try (InputStream stream = loader.getResourceAsStream(path)) {
        return stream == null ? Optional.empty() : Optional.of(stream.readAllBytes());
      } catch (IOException unreadable) {
        throw new UncheckedIOException("cannot read " + path, unreadable);
      }
    };
  }
}
