package io.rowview.catalog;

import io.rowview.matrix.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A library whose own classes get hooks. Each class loader that defines it has a copy of it, with a
 * gate and an installation of its own.
 *
 * @param companions the libraries that it brings and writes with, which get no hooks themselves
 * @param gateClass has a static {@code open(Supplier)}, and names only the JDK
 * @param entryClass extends the gate, and has a constructor that takes the installation. For any
 *     library but Spark, the classes in and beneath its package are defined once for each copy.
 */
public record HookedLibrary(
    Library library,
    List<Library> companions,
    String gateClass,
    String entryClass,
    List<AdvicePackage> packages,
    Optional<Relocation> relocation) {
  public HookedLibrary(
      Library library,
      List<Library> companions,
      String gateClass,
      String entryClass,
      List<AdvicePackage> packages) {
    this(library, companions, gateClass, entryClass, packages, Optional.empty());
  }

  public List<Library> libraries() {
    List<Library> all = new ArrayList<>(List.of(library));
    all.addAll(companions);
    return all;
  }

  public List<Hook> hooks() {
    List<Hook> hooks = new ArrayList<>();
    for (AdvicePackage advice : packages) {
      hooks.addAll(advice.hooks());
    }
    return hooks;
  }
}
