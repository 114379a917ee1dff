package io.rowview.agent;

import io.rowview.runtime.Installation;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the entries behind one copy's gates, and what they share, each once and when first asked.
 */
final class GateEntries {
  private final Installation installation;
  private final GateEntries ofSpark;
  private final Map<String, Object> made = new ConcurrentHashMap<>();

  /** The second is nothing for Spark's own entries. */
  GateEntries(Installation installation, @Nullable GateEntries ofSpark) {
    this.installation = installation;
    this.ofSpark = ofSpark == null ? this : ofSpark;
  }

  Object get(String className) {
    Object known = made.get(className);
    return known != null ? known : make(className);
  }

  private synchronized Object make(String className) {
    Object instance = made.get(className);
    try {
      if (instance == null) {
        Constructor<?> maker =
            installation.adviceLoader().loadClass(className).getConstructors()[0];
        List<Object> arguments = new ArrayList<>();
        for (Class<?> wanted : maker.getParameterTypes()) {
          arguments.add(
              wanted == Installation.class ? installation : ofSpark.get(wanted.getName()));
        }
        instance = maker.newInstance(arguments.toArray());
        made.put(className, instance);
      }
      return instance;
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(className, failure);
    }
  }
}
