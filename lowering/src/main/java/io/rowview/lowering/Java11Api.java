package io.rowview.lowering;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** Java 11's classes and members, as every later JDK records them for {@code javac --release}. */
final class Java11Api {
  /** A folder's name lists the releases that its classes are in, and B is 11. */
  private static final String IN_JAVA_11 = "[0-9A-Z]*B[0-9A-Z]*/.*\\.sig";

  /** Their methods take the descriptor of each call. */
  private static final Set<String> POLYMORPHIC =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private final Map<String, ClassNode> classes = new HashMap<>();

  private Java11Api() {}

  static Java11Api ofThisJdk() throws IOException {
    Java11Api api = new Java11Api();
    try (ZipFile symbols =
        new ZipFile(Path.of(System.getProperty("java.home"), "lib", "ct.sym").toFile())) {
      for (ZipEntry entry : Collections.list(symbols.entries())) {
        if (entry.getName().matches(IN_JAVA_11)) {
          ClassNode node = new ClassNode();
          new ClassReader(symbols.getInputStream(entry)).accept(node, 0);
          api.classes.put(node.name, node);
        }
      }
    }
    return api;
  }

  /** The classes and members of the JDK that a class names, and that Java 11 does not have. */
  Set<String> missingFor(byte[] classFile) {
    Set<String> missing = new TreeSet<>();
    Remapper witness =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            if (isOfTheJdk(type) && !classes.containsKey(type)) {
              missing.add(type);
            }
            return type;
          }

          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            if (isOfTheJdk(owner)
                && !POLYMORPHIC.contains(owner)
                && !has(owner, name, descriptor)) {
              missing.add(owner + "." + name + descriptor);
            }
            return name;
          }

          @Override
          public String mapFieldName(String owner, String name, String descriptor) {
            return mapMethodName(owner, name, descriptor);
          }
        };
    new ClassReader(classFile).accept(new ClassRemapper(new ClassNode(), witness), 0);
    return missing;
  }

  private static boolean isOfTheJdk(String type) {
    return type.startsWith("java/");
  }

  private boolean has(String owner, String name, String descriptor) {
    ClassNode type = classes.get(owner);
    return type != null
        && (type.methods.stream().anyMatch(it -> it.name.equals(name) && it.desc.equals(descriptor))
            || type.fields.stream()
                .anyMatch(it -> it.name.equals(name) && it.desc.equals(descriptor))
            || (!name.equals("<init>")
                && Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                    .anyMatch(parent -> has(parent, name, descriptor))));
  }
}
