package io.rowview.lowering;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** A class without what Java 11 lacks: records, sealing and {@code Stream.toList}. */
final class Java11Class extends ClassVisitor {
  private static final String STREAM = "java/util/stream/Stream";

  private final Map<String, Type> components = new LinkedHashMap<>();
  private String className = "";

  Java11Class(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
    super.visit(Opcodes.V11, access & ~Opcodes.ACC_RECORD, name, signature, parent, interfaces);
  }

  @Override
  public void visitPermittedSubclass(String subclass) {}

  @Override
  public @Nullable RecordComponentVisitor visitRecordComponent(
      String name, String descriptor, String signature) {
    components.put(name, Type.getType(descriptor));
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new Calls(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  private final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      if (bootstrap.getOwner().equals("java/lang/runtime/ObjectMethods")) {
        Method standIn = new Method("record$" + name, descriptor);
        new RecordMethod(cv, standIn, className, components).generate(name);
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, className, standIn.getName(), descriptor, false);
      } else {
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (owner.equals(STREAM) && name.equals("toList")) {
        super.visitMethodInsn(opcode, STREAM, "toArray", "()[Ljava/lang/Object;", true);
        callStatic("java/util/Arrays", "java.util.List asList(Object[])");
        callStatic("java/util/Collections", "java.util.List unmodifiableList(java.util.List)");
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      }
    }

    private void callStatic(String owner, String declaration) {
      Method method = Method.getMethod(declaration);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, owner, method.getName(), method.getDescriptor(), false);
    }
  }
}
