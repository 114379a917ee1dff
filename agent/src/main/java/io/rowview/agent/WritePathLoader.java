package io.rowview.agent;

import io.rowview.gate.Installation;
import io.rowview.matrix.ClassFiles;
import java.util.Optional;

/**
 * Defines the write path as a child of Spark's loader. Its classes lie in a folder of their own in
 * the jar, or the system loader would define them first, where Spark may be invisible.
 */
final class WritePathLoader extends ClassLoader implements Installation.Holder {
  private static final ClassLoader AGENT = WritePathLoader.class.getClassLoader();
  static final ClassFiles JAR = ClassFiles.of(AGENT);

  static {
    registerAsParallelCapable();
  }

  private final Installation installation;

  WritePathLoader(ClassLoader spark, Installation installation) {
    super("rowview", spark);
    this.installation = installation;
  }

  @Override
  public Installation installation() {
    return installation;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("io.rowview.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      Optional<byte[]> nested = JAR.classFile("META-INF.write-path.".concat(name));
      return nested.isPresent()
          ? defineClass(name, nested.get(), 0, nested.get().length)
          : AGENT.loadClass(name);
    }
  }
}
