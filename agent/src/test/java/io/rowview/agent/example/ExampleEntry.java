package io.rowview.agent.example;

import io.rowview.reflect.HostMethod;
import io.rowview.runtime.Installation;
import java.util.List;

/** Tells a test what one copy of the made-up library was given. */
public final class ExampleEntry implements ExampleGate {
  private static final HostMethod GET = HostMethod.of(ExampleAdvice.TABLE, "get");

  private final Installation installation;

  public ExampleEntry(Installation installation) {
    this.installation = installation;
  }

  /** The installation, the library's class as an adapter sees it, and a class of the engine. */
  @Override
  public List<Object> describe() {
    try {
      return List.of(installation, GET.owner(), Class.forName("io.rowview.engine.memory.Budget"));
    } catch (ClassNotFoundException invisible) {
      throw new AssertionError(invisible);
    }
  }
}
