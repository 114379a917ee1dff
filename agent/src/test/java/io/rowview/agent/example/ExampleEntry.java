package io.rowview.agent.example;

import io.rowview.runtime.Installation;
import java.util.List;

/** Tells a test what one copy of the made-up library was given. */
public final class ExampleEntry extends ExampleGate {
  private final Installation installation;

  public ExampleEntry(Installation installation) {
    this.installation = installation;
  }

  /** The installation, the library's class as the advice sees it, and a class of the engine. */
  @Override
  public List<Object> describe() {
    try {
      return List.of(
          installation,
          Class.forName(ExampleAdvice.TABLE),
          Class.forName("io.rowview.engine.memory.Budget"));
    } catch (ClassNotFoundException invisible) {
      throw new AssertionError(invisible);
    }
  }
}
