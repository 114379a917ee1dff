package io.rowview.catalog;

import io.rowview.matrix.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A library whose own classes get hooks, with all its packages of advice. Each class loader that
 * defines it has a copy of it, with gates and an installation of its own.
 */
public record HookedLibrary(Library library, List<AdvicePackage> packages) {
  /** This one and its companions. */
  public List<Library> libraries() {
    List<Library> all = new ArrayList<>(List.of(library));
    for (AdvicePackage advice : packages) {
      all.addAll(advice.companions());
    }
    return all;
  }

  public List<Gate> gates() {
    List<Gate> gates = new ArrayList<>();
    for (AdvicePackage advice : packages) {
      gates.addAll(advice.gates());
    }
    return gates;
  }

  /** Our packages that are defined for each copy of a library other than Spark. */
  public List<String> linkedPackages() {
    List<String> linked = new ArrayList<>();
    for (AdvicePackage advice : packages) {
      linked.add(advice.getClass().getPackageName());
      linked.addAll(advice.linkedPackages());
    }
    return linked;
  }

  public Optional<Relocation> relocation() {
    return packages.get(0).relocation();
  }

  public List<Hook> hooks() {
    List<Hook> hooks = new ArrayList<>();
    for (AdvicePackage advice : packages) {
      hooks.addAll(advice.hooks());
    }
    return hooks;
  }
}
