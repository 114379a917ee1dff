package io.rowview.apps.jar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** Spark with one method changed, as in a vendor's fork. */
public final class VendorBuild {
  static final String WRITE_SUPPORT =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport";
  static final String COLUMN_WRITER = "org.apache.parquet.column.impl.ColumnWriterBase";

  static final String SNAPPY_CODEC = "org.apache.parquet.hadoop.codec.SnappyCodec";
  private static final String CLASSES = "vendor";
  private static final String SNAPPY_COMPRESSOR =
      "org/apache/parquet/hadoop/codec/SnappyCompressor";
  private static final ClassFileLocator OWN =
      ClassFileLocator.ForClassLoader.of(VendorBuild.class.getClassLoader());

  private VendorBuild() {}

  static String withHarmlessChange(Path folder, String className, String method) throws Exception {
    return JarRun.spark(with(folder, OWN, className, method + "(", VendorBuild::doNothing));
  }

  /** Returns a folder with a class of this jar, which has been changed. */
  public static Path harmlessChangeTo(Path jar, Path folder, String className, String method)
      throws Exception {
    try (ClassFileLocator classes = ClassFileLocator.ForJarFile.of(jar.toFile())) {
      return with(folder, classes, className, method + "(", VendorBuild::doNothing);
    }
  }

  /** Each change is a class beneath the package, and a method. Returns the classes' folder. */
  public static Path harmlessChanges(Path folder, String inPackage, List<String> changes)
      throws Exception {
    for (String change : changes) {
      String[] words = change.split(" ", -1);
      with(folder, OWN, inPackage + words[0], words[1] + "(", VendorBuild::doNothing);
    }
    return folder.resolve(CLASSES);
  }

  /** As {@link #harmlessChanges}, in a method whose path to its first return stays as it is. */
  public static void harmlessChangeBehindTheStart(Path folder, String className, String method)
      throws Exception {
    edited(
        folder,
        OWN,
        className,
        method + "(",
        code ->
            new MethodVisitor(Opcodes.ASM9, code) {
              private int returns;

              @Override
              public void visitInsn(int opcode) {
                if (opcode == Opcodes.IRETURN && ++returns > 1) {
                  doNothing(code);
                }
                super.visitInsn(opcode);
              }
            });
  }

  private static void doNothing(MethodVisitor code) {
    code.visitInsn(Opcodes.NOP);
  }

  /** The codec has no compressor to give, and each of its streams makes one. The bytes stay. */
  static String withSnappyInItsStreams(Path folder) throws Exception {
    Path classes =
        with(
            folder,
            OWN,
            SNAPPY_CODEC,
            "createCompressor(",
            code -> {
              code.visitInsn(Opcodes.ACONST_NULL);
              code.visitInsn(Opcodes.ARETURN);
              code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            });
    with(
        folder,
        new ClassFileLocator.ForFolder(classes.toFile()),
        SNAPPY_CODEC,
        "createOutputStream(Ljava/io/OutputStream;L",
        code -> {
          code.visitTypeInsn(Opcodes.NEW, SNAPPY_COMPRESSOR);
          code.visitInsn(Opcodes.DUP);
          code.visitMethodInsn(Opcodes.INVOKESPECIAL, SNAPPY_COMPRESSOR, "<init>", "()V", false);
          code.visitVarInsn(Opcodes.ASTORE, 2);
        });
    return JarRun.spark(classes);
  }

  /** Every INT32 is written as one more than it is. */
  static String withHarmfulChange(Path folder) throws Exception {
    return JarRun.spark(
        with(folder, OWN, COLUMN_WRITER, "write(III)", code -> code.visitIincInsn(1, 1)));
  }

  /** The rows of a MERGE give Iceberg's writer only nulls. */
  static Path harmfulChangeToRowOperations(Path folder) throws Exception {
    return with(
        folder,
        OWN,
        "org.apache.spark.sql.catalyst.ProjectingInternalRow",
        "get(",
        code -> {
          code.visitInsn(Opcodes.ACONST_NULL);
          code.visitInsn(Opcodes.ARETURN);
          code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        });
  }

  private static Path with(
      Path folder,
      ClassFileLocator original,
      String className,
      String method,
      Consumer<MethodVisitor> prologue)
      throws Exception {
    return edited(
        folder,
        original,
        className,
        method,
        code -> {
          prologue.accept(code);
          return code;
        });
  }

  /** Returns the folder of the changed class. */
  private static Path edited(
      Path folder,
      ClassFileLocator original,
      String className,
      String method,
      UnaryOperator<MethodVisitor> edit)
      throws Exception {
    byte[] stock = original.locate(className).resolve();
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor changer =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
            return (name + descriptor).startsWith(method) && (access & Opcodes.ACC_ABSTRACT) == 0
                ? edit.apply(code)
                : code;
          }
        };
    new ClassReader(stock).accept(changer, 0);
    Path classes = folder.resolve(CLASSES);
    Path file = classes.resolve(className.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
    return classes;
  }
}
