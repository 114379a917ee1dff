package io.rowview.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Targets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/** All the advice in a jar: Spark's, and that for libraries which may arrive after it. */
public record Catalog(HookedLibrary spark, List<HookedLibrary> later) {
  /** The advice of every patch, as this loader defines it. */
  public static Catalog load(ClassLoader loader) {
    Set<String> seen = new HashSet<>();
    Map<Library, HookedLibrary> byLibrary = new LinkedHashMap<>();
    for (Patch patch : Patch.values()) {
      if (seen.add(patch.adviceClass())) {
        AdvicePackage advice = adviceOf(patch, loader);
        byLibrary.putIfAbsent(
            advice.library(), new HookedLibrary(advice.library(), new ArrayList<>()));
        Objects.requireNonNull(byLibrary.get(advice.library())).packages().add(advice);
      }
    }
    HookedLibrary spark = Objects.requireNonNull(byLibrary.remove(Library.SPARK));
    return new Catalog(spark, List.copyOf(byLibrary.values()));
  }

  public static AdvicePackage adviceOf(Patch patch, ClassLoader loader) {
    try {
      return (AdvicePackage) loader.loadClass(patch.adviceClass()).getConstructor().newInstance();
    } catch (ReflectiveOperationException damaged) {
      throw new LinkageError("the jar has no advice for " + patch.id(), damaged);
    }
  }

  public List<HookedLibrary> hooked() {
    List<HookedLibrary> all = new ArrayList<>(List.of(spark));
    all.addAll(later);
    return all;
  }

  public List<Library> libraries() {
    return hooked().stream().flatMap(hooked -> hooked.libraries().stream()).toList();
  }

  public List<AdvicePackage> packages() {
    List<AdvicePackage> all = new ArrayList<>();
    for (HookedLibrary hooked : hooked()) {
      all.addAll(hooked.packages());
    }
    return all;
  }

  public Targets targets() {
    StringJoiner text = new StringJoiner("\n");
    for (AdvicePackage advice : packages()) {
      try (InputStream file = advice.getClass().getResourceAsStream("targets.txt")) {
        text.add(new String(Objects.requireNonNull(file, "targets.txt").readAllBytes(), UTF_8));
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
    Targets targets = Targets.parse(text.toString());
    for (HookedLibrary carrier : later) {
      if (carrier.relocation().isPresent()) {
        Relocation relocation = carrier.relocation().get();
        targets = targets.withCopyOf(relocation.library(), carrier.library(), relocation.prefix());
      }
    }
    return targets;
  }
}
