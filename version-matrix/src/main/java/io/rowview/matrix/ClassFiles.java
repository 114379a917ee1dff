package io.rowview.matrix;

import java.util.Optional;

/** The files of an installation as its class loader serves them. Reading one loads no class. */
public interface ClassFiles {
  Optional<byte[]> resource(String path);

  default Optional<byte[]> classFile(String className) {
    return resource(className.replace('.', '/').concat(".class"));
  }

  /**
   * A resource from the same jar or folder as a class. A jar that has relocated a library may still
   * carry that library's resources under their old names.
   */
  default Optional<byte[]> resourceBeside(String className, String path) {
    return resource(path);
  }

  static ClassFiles of(ClassLoader loader) {
    return new LoaderFiles(loader);
  }
}
