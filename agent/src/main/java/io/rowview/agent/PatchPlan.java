package io.rowview.agent;

import io.rowview.catalog.Catalog;
import io.rowview.catalog.Hook;
import io.rowview.catalog.HookedLibrary;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Library;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Selection;
import io.rowview.matrix.Versions;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which patches one copy of a library gets, and its classes with their advice. On a build that this
 * jar was not tested on, every hook is tried before any is applied, so that a patch is whole or
 * absent. Making a plan loads no class of the host.
 */
public final class PatchPlan {
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Woven(byte[] original, List<Hook> hooks, byte[] patched) {}

  private static final String FINAL_FIELDS =
      "this JVM forbids writing final fields; pass --enable-final-field-mutation=ALL-UNNAMED";

  private final HookedLibrary library;
  private final Set<Patch> patches;
  private final Matrix matrix;
  private final Versions versions;
  private final Installation installation;
  private final Weaver weaver;
  private final Map<String, Woven> rehearsed = new ConcurrentHashMap<>();

  private PatchPlan(
      HookedLibrary library,
      Set<Patch> patches,
      Matrix matrix,
      ClassFiles files,
      Installation installation) {
    this.library = library;
    this.patches = patches;
    this.matrix = matrix;
    this.versions = Versions.of(files, library.libraries());
    this.installation = installation;
    this.weaver = new Weaver(files);
  }

  public static PatchPlan ofSpark(Catalog catalog, ClassFiles files, Settings settings)
      throws IOException {
    return ofSpark(catalog, files, settings, FinalFields.areWritable());
  }

  static PatchPlan ofSpark(
      Catalog catalog, ClassFiles files, Settings settings, boolean finalFieldsWritable)
      throws IOException {
    Installation installation = new Installation(settings);
    boolean hasSql = Library.SPARK.isIn(files);
    for (Patch patch : Patch.values()) {
      if (!hasSql) {
        installation.refuse(patch, "there is no Spark SQL");
      } else if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
        // The write path copies numbers from memory into files that are little-endian.
        installation.refuse(patch, "the CPU is big-endian");
      } else if (!finalFieldsWritable && patch.kind() != Patch.Kind.STANDALONE) {
        installation.refuse(patch, FINAL_FIELDS);
      }
    }
    Set<Patch> patches = EnumSet.allOf(Patch.class);
    for (HookedLibrary later : catalog.later()) {
      patches.removeAll(later.library().ownPatches());
    }
    Matrix matrix = new Matrix(catalog.targets(), settings.matrix());
    return new PatchPlan(catalog.spark(), patches, matrix, files, installation).select(files);
  }

  /** The plan for a library that writes through this Spark, and that these files may lack. */
  public PatchPlan beneath(HookedLibrary later, ClassFiles files) throws IOException {
    return new PatchPlan(later, later.library().ownPatches(), matrix, files, installation.beneath())
        .select(files);
  }

  private PatchPlan select(ClassFiles files) throws IOException {
    boolean tested = true;
    for (Library each : library.libraries()) {
      Selection selection = matrix.select(each, files);
      installation.add(selection);
      tested &= selection.absent() || selection.bundled();
    }
    for (Hook hook : library.hooks()) {
      if (!hook.patches().isEmpty() && wants(hook) && (!tested || isMetByEveryWrite(hook))) {
        rehearse(files, hook.className());
      }
    }
    return this;
  }

  /** Such a class is woven while Spark starts. A job loads few of the formats' classes. */
  private static boolean isMetByEveryWrite(Hook hook) {
    for (Patch patch : hook.patches()) {
      if (patch.kind() == Patch.Kind.WRITE_PATH) {
        return true;
      }
    }
    return false;
  }

  private void rehearse(ClassFiles files, String className) {
    if (rehearsed.containsKey(className)) {
      return;
    }
    try {
      byte[] original =
          files.classFile(className).orElseThrow(() -> new NoClassDefFoundError(className));
      List<Hook> hooks = hooksOn(className);
      rehearsed.put(
          className, new Woven(original, hooks, weaver.weave(className, original, hooks)));
    } catch (RuntimeException | LinkageError failure) {
      refuseHooksOn(className, failure);
    }
  }

  /**
   * The class with its advice; woven afresh if another agent has changed it since the rehearsal.
   */
  Optional<byte[]> patch(String className, byte[] classFile) {
    List<Hook> hooks = hooksOn(className);
    if (hooks.isEmpty()) {
      return Optional.empty();
    }
    // Hooks can only have been dropped since.
    Woven woven = rehearsed.remove(className);
    return Optional.of(
        woven != null
                && woven.hooks.size() == hooks.size()
                && Arrays.equals(woven.original, classFile)
            ? woven.patched
            : weaver.weave(className, classFile, hooks));
  }

  /** Refuses, and returns, the patches that were on and need a hook on this class. */
  List<Patch> refuseHooksOn(String className, Throwable failure) {
    List<Patch> refused = new ArrayList<>();
    for (Hook hook : hooksOn(className)) {
      for (Patch patch : hook.patches()) {
        if (installation.isOn(patch)) {
          installation.refuse(patch, "cannot hook " + className + ": " + failure);
          refused.add(patch);
        }
      }
    }
    return refused;
  }

  private List<Hook> hooksOn(String className) {
    List<Hook> hooks = new ArrayList<>();
    for (Hook hook : library.hooks()) {
      if (hook.className().equals(className) && wants(hook)) {
        hooks.add(hook);
      }
    }
    return hooks;
  }

  private boolean wants(Hook hook) {
    return !hook.skippedGenerations()
            .contains(installation.generation(library.library()).orElse(""))
        && (hook.patches().isEmpty() || hook.patches().stream().anyMatch(installation::isOn));
  }

  public Installation installation() {
    return installation;
  }

  /** The patches that this plan decides on. */
  public Set<Patch> patches() {
    return patches;
  }

  public List<Selection> selections() {
    return library.libraries().stream()
        .map(each -> installation.selection(each).orElseThrow())
        .toList();
  }

  public Optional<String> adviceToCertifyAgain() {
    return matrix.adviceToCertifyAgain();
  }

  /** The start-up line. */
  String summary() {
    List<Patch> on = new ArrayList<>();
    List<Patch> off = new ArrayList<>();
    List<Patch> absent = new ArrayList<>();
    Map<String, List<Patch>> refused = new LinkedHashMap<>();
    for (Patch patch : new TreeSet<>(patches)) {
      Optional<String> refusal = installation.refusal(patch);
      if (refusal.isPresent()) {
        refused.computeIfAbsent(refusal.get(), unused -> new ArrayList<>()).add(patch);
      } else {
        (installation.isOn(patch) ? on : installation.isAbsent(patch) ? absent : off).add(patch);
      }
    }
    StringJoiner line = new StringJoiner("; ");
    line.add(versions.describe(library.libraries()) + ", Java " + Runtime.version().feature())
        .add("on: " + Patch.join(on));
    if (!off.isEmpty()) {
      line.add("off: " + Patch.join(off) + " (by argument)");
    }
    if (!absent.isEmpty()) {
      line.add("absent: " + Patch.join(absent));
    }
    for (Map.Entry<String, List<Patch>> why : refused.entrySet()) {
      line.add("refused: " + Patch.join(why.getValue()) + " (" + why.getKey() + ")");
    }
    if (library.library().equals(Library.SPARK)) {
      installation
          .lostFeatures()
          .forEach((feature, why) -> line.add("without " + feature.id() + " (" + why + ")"));
    }
    return line.toString();
  }
}
