package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.Gate;
import io.rowview.catalog.HookedLibrary;
import io.rowview.catalog.Relocation;
import io.rowview.matrix.ClassFiles;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Defines the engine and the advice as children of a library's loader. They lie in a folder of
 * their own in the jar, or the system loader would define them first, where the library may be
 * invisible.
 */
public final class WritePathLoader extends ClassLoader {
  private static final ClassLoader AGENT = WritePathLoader.class.getClassLoader();
  private static final String FOLDER = "META-INF/write-path/";
  private static final List<String> WRITE_PATH =
      List.of("io.rowview.engine.", "io.rowview.plan.", "io.rowview.advice.");

  /** The files of our jar, in that folder or outside it. */
  static final ClassFiles JAR =
      path ->
          ClassFiles.of(AGENT)
              .resource(FOLDER.concat(path))
              .or(() -> ClassFiles.of(AGENT).resource(path));

  static {
    registerAsParallelCapable();
  }

  private final List<String> ownPackages;
  private final Set<String> gates;
  private final ClassLoader rest;
  private final Optional<Relocation> relocation;

  private WritePathLoader(
      ClassLoader library,
      List<String> ownPackages,
      Set<String> gates,
      ClassLoader rest,
      Optional<Relocation> relocation) {
    super("rowview", library);
    this.relocation = relocation;
    this.ownPackages = ownPackages;
    this.gates = gates;
    this.rest = rest;
  }

  /** The advice in this jar. Reading it needs no library. */
  public static Catalog catalog() {
    return Catalog.load(new WritePathLoader(AGENT, WRITE_PATH, Set.of(), AGENT, Optional.empty()));
  }

  /** The one engine of a Spark. */
  static WritePathLoader ofSpark(ClassLoader loader, HookedLibrary spark) {
    return new WritePathLoader(loader, WRITE_PATH, gatesOf(spark), AGENT, Optional.empty());
  }

  /** The advice for one copy of a later library, which shares this loader's engine. */
  WritePathLoader beneath(ClassLoader loader, HookedLibrary library) {
    List<String> own = library.linkedPackages().stream().map(name -> name.concat(".")).toList();
    return new WritePathLoader(loader, own, gatesOf(library), this, library.relocation());
  }

  /** These are the library's loader's own. */
  private static Set<String> gatesOf(HookedLibrary library) {
    Set<String> gates = new HashSet<>();
    for (Gate gate : library.gates()) {
      gates.add(gate.type());
    }
    return gates;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("io.rowview.") || gates.contains(name)) {
      return super.loadClass(name, resolve);
    }
    for (String own : ownPackages) {
      if (name.startsWith(own)) {
        return define(name);
      }
    }
    return rest.loadClass(name);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String path) {
    return path.startsWith("io/rowview/")
        ? JAR.resource(path).map(ByteArrayInputStream::new).orElse(null)
        : super.getResourceAsStream(path);
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] classFile = JAR.classFile(name).orElseThrow(() -> new ClassNotFoundException(name));
      if (relocation.isPresent()) {
        classFile = Relocator.apply(relocation.get(), classFile);
      }
      return defineClass(name, classFile, 0, classFile.length);
    }
  }
}
