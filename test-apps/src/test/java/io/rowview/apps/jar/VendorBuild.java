package io.rowview.apps.jar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Spark with one method changed, as in a vendor's fork. */
final class VendorBuild {
  static final String WRITE_SUPPORT =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport";
  static final String COLUMN_WRITER = "org.apache.parquet.column.impl.ColumnWriterBase";

  private VendorBuild() {}

  static String withHarmlessChange(Path folder, String className, String method) throws Exception {
    return with(folder, className, method + "(", code -> code.visitInsn(Opcodes.NOP));
  }

  /** Every INT32 is written as one more than it is. */
  static String withHarmfulChange(Path folder) throws Exception {
    return with(folder, COLUMN_WRITER, "write(III)", code -> code.visitIincInsn(1, 1));
  }

  /** Returns the class path. */
  private static String with(
      Path folder, String className, String method, Consumer<MethodVisitor> prologue)
      throws Exception {
    byte[] stock =
        ClassFileLocator.ForClassLoader.of(VendorBuild.class.getClassLoader())
            .locate(className)
            .resolve();
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor changer =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            if ((name + descriptor).startsWith(method) && (access & Opcodes.ACC_ABSTRACT) == 0) {
              prologue.accept(code);
            }
            return code;
          }
        };
    new ClassReader(stock).accept(changer, 0);
    Path classes = folder.resolve("vendor");
    Path file = classes.resolve(className.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
    return JarRun.spark(classes);
  }
}
