package io.rowview.apps.fork;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a main class in a child class loader, as notebook kernels and application servers do. It is
 * alone on the system class path, so it uses nothing but the JDK.
 */
public final class ChildLoaderMain {
  private ChildLoaderMain() {}

  /** Arguments: a file that lists the child's class path, a main class, and its arguments. */
  public static void main(String[] args) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : Files.readAllLines(Path.of(args[0]))) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader child =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(child);
    child
        .loadClass(args[1])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
  }
}
