package io.rowview.matrix;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.Optional;

/** The files that a class loader serves. */
record LoaderFiles(ClassLoader loader) implements ClassFiles {
  @Override
  public Optional<byte[]> resource(String path) {
    try (InputStream stream = loader.getResourceAsStream(path)) {
      return stream == null ? Optional.empty() : Optional.of(stream.readAllBytes());
    } catch (IOException unreadable) {
      throw new UncheckedIOException("cannot read " + path, unreadable);
    }
  }

  /**
   * A class that has been patched into a folder of its own has no such resource, so the next
   * counts.
   */
  @Override
  public Optional<byte[]> resourceBeside(String className, String path) {
    String classFile = className.replace('.', '/').concat(".class");
    try {
      for (Enumeration<URL> copies = loader.getResources(classFile); copies.hasMoreElements(); ) {
        String copy = copies.nextElement().toString();
        String beside = copy.substring(0, copy.length() - classFile.length()).concat(path);
        for (Enumeration<URL> found = loader.getResources(path); found.hasMoreElements(); ) {
          URL candidate = found.nextElement();
          if (candidate.toString().equals(beside)) {
            return Optional.of(read(candidate));
          }
        }
      }
      return Optional.empty();
    } catch (IOException unreadable) {
      throw new UncheckedIOException("cannot read " + path, unreadable);
    }
  }

  private static byte[] read(URL resource) throws IOException {
    try (InputStream stream = resource.openStream()) {
      return stream.readAllBytes();
    }
  }
}
