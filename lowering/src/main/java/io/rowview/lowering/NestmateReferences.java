package io.rowview.lowering;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Leads each method reference to a nestmate through a method of the referring class. Before Java 15
 * a lambda's class may use the private members of that class alone, and not those of its nest.
 */
final class NestmateReferences extends ClassVisitor {
  private static final String LAMBDAS = "java/lang/invoke/LambdaMetafactory";

  /** The place of the referred method among the arguments of both its bootstrap methods. */
  private static final int REFERRED = 1;

  private String className = "";
  private boolean isInterface;
  private int bridges;

  NestmateReferences(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
    isInterface = (access & Opcodes.ACC_INTERFACE) != 0;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(
        Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitInvokeDynamicInsn(
          String method, String captures, Handle bootstrap, Object... arguments) {
        Object[] bridged = arguments.clone();
        if (bootstrap.getOwner().equals(LAMBDAS)
            && arguments[REFERRED] instanceof Handle referred
            && isNestmate(referred.getOwner())) {
          bridged[REFERRED] = bridgeTo(referred, Type.getArgumentTypes(captures));
        }
        super.visitInvokeDynamicInsn(method, captures, bootstrap, bridged);
      }
    };
  }

  private boolean isNestmate(String other) {
    return !other.equals(className) && outermost(other).equals(outermost(className));
  }

  private static String outermost(String name) {
    return name.replaceFirst("\\$.*", "");
  }

  private Handle bridgeTo(Handle referred, Type[] captured) {
    int kind = referred.getTag();
    Type owner = Type.getObjectType(referred.getOwner());
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(referred.getDesc())));
    if (kind == Opcodes.H_INVOKEVIRTUAL || kind == Opcodes.H_INVOKEINTERFACE) {
      // A static method must take what is captured by its exact type.
      parameters.add(0, captured.length > 0 ? captured[0] : owner);
    }
    boolean constructs = kind == Opcodes.H_NEWINVOKESPECIAL;
    Type result = constructs ? owner : Type.getReturnType(referred.getDesc());
    String name = "nestmate$" + bridges++;
    String descriptor = Type.getMethodDescriptor(result, parameters.toArray(Type[]::new));
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    InstructionAdapter code =
        new InstructionAdapter(super.visitMethod(access, name, descriptor, null, null));
    code.visitCode();
    if (constructs) {
      code.anew(owner);
      code.dup();
    }
    int slot = 0;
    for (Type parameter : parameters) {
      code.load(slot, parameter);
      slot += parameter.getSize();
    }
    code.visitMethodInsn(
        opcodeOf(kind),
        referred.getOwner(),
        referred.getName(),
        referred.getDesc(),
        referred.isInterface());
    code.areturn(result);
    code.visitMaxs(0, 0);
    code.visitEnd();
    return new Handle(Opcodes.H_INVOKESTATIC, className, name, descriptor, isInterface);
  }

  private static int opcodeOf(int kind) {
    return switch (kind) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
      default -> throw new IllegalArgumentException("a reference to a nestmate of kind " + kind);
    };
  }
}
