package io.rowview.apps;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Reference;
import io.rowview.apps.install.InstalledApp;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** Patches chosen by the agent's arguments, so that the others' hooks are not installed. */
@Full
final class PatchesIT {
  private static final List<String> ALL = List.of(InstalledApp.ALL.split("\\+"));

  @Forks
  Stream<DynamicNode> twoOfThem() {
    return Stream.of(run("patches=parquet+group", List.of("parquet", "group")));
  }

  @Matrix
  @Forks
  Stream<DynamicNode> eachAlone() {
    return ALL.stream().map(patch -> run("patches=" + patch, List.of(patch)));
  }

  @Matrix
  @Forks
  Stream<DynamicNode> allButEach() {
    return ALL.stream()
        .map(off -> run("disable=" + off, ALL.stream().filter(on -> !on.equals(off)).toList()));
  }

  private static DynamicNode run(String argument, List<String> on) {
    try {
      return dynamicContainer(
          argument,
          Reference.jvm(argument.replace('=', '-'))
              .agent(argument)
              .property(InstalledApp.PATCHES, String.join("+", on))
              .run(InstalledApp.class));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(argument, e);
    }
  }
}
