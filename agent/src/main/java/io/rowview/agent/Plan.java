package io.rowview.agent;

import io.rowview.advice.Hook;
import io.rowview.advice.Hooks;
import io.rowview.gate.Installation;
import io.rowview.gate.Settings;
import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Versions;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which patches an installation gets, and its classes with their advice. Every hook is tried before
 * any is applied, so that a patch is whole or absent. Making a plan loads no class of the host.
 */
public final class Plan {
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Woven(byte[] original, List<Hook> hooks, byte[] patched) {}

  private static final String FINAL_FIELDS =
      "this JVM forbids writing final fields; pass --enable-final-field-mutation=ALL-UNNAMED";

  private final Versions versions;
  private final Installation installation;
  private final Weaver weaver;
  private final Map<String, Woven> rehearsed = new ConcurrentHashMap<>();

  private Plan(ClassFiles files, Settings settings) {
    versions = Versions.of(files);
    installation = new Installation(settings);
    weaver = new Weaver(files);
  }

  public static Plan of(ClassFiles files, Settings settings) throws IOException {
    return of(files, settings, FinalFields.areWritable());
  }

  static Plan of(ClassFiles files, Settings settings, boolean finalFieldsWritable)
      throws IOException {
    Plan plan = new Plan(files, settings);
    if (!files.hasSpark()) {
      settings.patches().forEach(patch -> plan.installation.refuse(patch, "there is no Spark SQL"));
      return plan;
    }
    // The write path copies numbers from memory into files that are little-endian.
    if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      settings.patches().forEach(patch -> plan.installation.refuse(patch, "the CPU is big-endian"));
      return plan;
    }
    if (!finalFieldsWritable) {
      settings.patches().stream()
          .filter(patch -> patch != Patch.FILLS)
          .forEach(patch -> plan.installation.refuse(patch, FINAL_FIELDS));
    }
    new Matrix(settings.matrix())
        .refusals(files, settings.patches())
        .forEach(plan.installation::refuse);
    for (Hook hook : Hooks.ALL) {
      if (!hook.patches().isEmpty() && plan.wants(hook)) {
        plan.rehearse(files, hook.className());
      }
    }
    return plan;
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
    Woven woven = rehearsed.remove(className);
    return Optional.of(
        woven != null && woven.hooks.equals(hooks) && Arrays.equals(woven.original, classFile)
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
    for (Hook hook : Hooks.ALL) {
      if (hook.className().equals(className) && wants(hook)) {
        hooks.add(hook);
      }
    }
    return hooks;
  }

  private boolean wants(Hook hook) {
    return hook.patches().isEmpty() || hook.patches().stream().anyMatch(installation::isOn);
  }

  public Versions versions() {
    return versions;
  }

  public Installation installation() {
    return installation;
  }

  /** The start-up line. */
  String summary() {
    List<Patch> on = new ArrayList<>();
    List<Patch> off = new ArrayList<>();
    Map<String, List<Patch>> refused = new LinkedHashMap<>();
    for (Patch patch : Patch.values()) {
      Optional<String> refusal = installation.refusal(patch);
      if (refusal.isPresent()) {
        refused.computeIfAbsent(refusal.get(), unused -> new ArrayList<>()).add(patch);
      } else {
        (installation.isOn(patch) ? on : off).add(patch);
      }
    }
    StringJoiner line = new StringJoiner("; ");
    line.add(versions + ", Java " + Runtime.version().feature()).add("on: " + Patch.join(on));
    if (!off.isEmpty()) {
      line.add("off: " + Patch.join(off) + " (by argument)");
    }
    for (Map.Entry<String, List<Patch>> why : refused.entrySet()) {
      line.add("refused: " + Patch.join(why.getValue()) + " (" + why.getKey() + ")");
    }
    return line.toString();
  }
}
