package io.rowview.agent.example;

import java.util.List;

/** The gate of a made-up library. */
public interface ExampleGate {
  List<Object> describe();
}
