package io.rowview.lowering;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Lets the zstd decoder in the jar take the windows of levels 20 to 22. It stops at 8 MiB by a
 * constant alone, which the compiler has copied into its two classes. No other decoder is pure
 * Java.
 */
final class ZstdWindow extends ClassVisitor {
  private static final int BLOCK = 128 << 10;
  private static final int LIBRARYS_LIMIT = 8 << 20;

  /** The most that zstd's own command takes without an option. */
  private static final int LIMIT = 128 << 20;

  private static final Map<Object, Object> RAISED =
      Map.of(LIBRARYS_LIMIT, LIMIT, LIBRARYS_LIMIT + BLOCK, LIMIT + BLOCK);

  private ZstdWindow(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static boolean limits(String entry) {
    return entry.matches(".*/zstd/Zstd(Incremental)?FrameDecompressor\\.class");
  }

  static byte[] raise(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ZstdWindow(writer), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitLdcInsn(Object constant) {
        super.visitLdcInsn(RAISED.getOrDefault(constant, constant));
      }
    };
  }
}
