package io.rowview.lowering;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Lowers a jar in place, or fails with all that it needs of a later JDK. */
public final class Lowering {
  private static final int MAJOR_VERSION_OFFSET = 6;

  private Lowering() {}

  public static void main(String[] arguments) throws IOException {
    Path jar = Path.of(arguments[0]);
    Java11Api api = Java11Api.ofThisJdk();
    Set<String> missing = new TreeSet<>();
    ByteArrayOutputStream lowered = new ByteArrayOutputStream();
    try (ZipFile input = new ZipFile(jar.toFile());
        ZipOutputStream output = new ZipOutputStream(lowered)) {
      for (ZipEntry entry : Collections.list(input.entries())) {
        byte[] content = input.getInputStream(entry).readAllBytes();
        if (entry.getName().endsWith(".class") && isTooNew(content)) {
          content = lower(content);
          api.missingFor(content).forEach(use -> missing.add(entry.getName() + " uses " + use));
        }
        content = ZstdWindow.limits(entry.getName()) ? ZstdWindow.raise(content) : content;
        ZipEntry copy = new ZipEntry(entry.getName());
        copy.setTimeLocal(entry.getTimeLocal());
        output.putNextEntry(copy);
        output.write(content);
      }
    }
    if (!missing.isEmpty()) {
      throw new IllegalStateException("Java 11 lacks these:\n" + String.join("\n", missing));
    }
    Files.write(jar, lowered.toByteArray());
  }

  private static boolean isTooNew(byte[] classFile) {
    return new ClassReader(classFile).readUnsignedShort(MAJOR_VERSION_OFFSET) > Opcodes.V11;
  }

  static byte[] lower(byte[] classFile) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    SimpleRemapper noRecords =
        new SimpleRemapper(Opcodes.ASM9, "java/lang/Record", "java/lang/Object");
    ClassVisitor output = new NestmateReferences(new ClassRemapper(writer, noRecords));
    new ClassReader(classFile).accept(new Java11Class(output), 0);
    return writer.toByteArray();
  }
}
