package io.rowview.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** An installation of made-up classes, whose methods each return a constant, or several in turn. */
final class FakeBuild implements ClassFiles {
  private final Map<String, byte[]> files = new HashMap<>();

  FakeBuild(String sparkVersion) {
    files.put("spark-version-info.properties", ("version=" + sparkVersion).getBytes(UTF_8));
  }

  FakeBuild with(String className, Map<String, Object> methods) {
    String name = className.replace('.', '/');
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    methods.forEach(
        (method, constant) -> {
          MethodVisitor code = writer.visitMethod(0, method, "()Ljava/lang/Object;", null, null);
          for (Object each : constant instanceof List<?> several ? several : List.of(constant)) {
            code.visitLdcInsn(each);
            code.visitInsn(Opcodes.ARETURN);
          }
          code.visitMaxs(0, 0);
        });
    files.put(name + ".class", writer.toByteArray());
    return this;
  }

  @Override
  public Optional<byte[]> resource(String path) {
    return Optional.ofNullable(files.get(path));
  }
}
