package io.rowview.gate;

import io.rowview.matrix.Patch;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What the agent has applied to one Spark. The agent writes it and the write path reads it. */
public final class Installation {
  /** The write path's class loader, through which its classes find their installation. */
  public interface Holder {
    Installation installation();
  }

  private final Settings settings;
  private final Map<Patch, String> refusals = new ConcurrentHashMap<>();

  public Installation(Settings settings) {
    this.settings = settings;
  }

  /** Without an agent, as in a unit test, the caller drives the write path and all of it is on. */
  public static Installation of(Class<?> writePathClass) {
    return writePathClass.getClassLoader() instanceof Holder holder
        ? holder.installation()
        : new Installation(Settings.DEFAULT);
  }

  public Settings settings() {
    return settings;
  }

  public void refuse(Patch patch, String why) {
    refusals.putIfAbsent(patch, why);
  }

  public Optional<String> refusal(Patch patch) {
    return Optional.ofNullable(refusals.get(patch));
  }

  public Map<Patch, String> refusals() {
    return Map.copyOf(refusals);
  }

  public boolean isOn(Patch patch) {
    return settings.patches().contains(patch) && !refusals.containsKey(patch);
  }
}
