package io.rowview.matrix;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Hashes a method's instructions by what they mean, so that constant-pool order plays no part. */
final class CodeHasher extends MethodVisitor {
  private final Hash hash;
  private final IntConsumer start;
  private final IntConsumer result;
  private final Map<Label, Integer> labels = new HashMap<>();
  private boolean hasReturned;

  /** The consumers get the hash up to the first return, and that of the whole method. */
  CodeHasher(Hash signature, IntConsumer start, IntConsumer result) {
    super(Opcodes.ASM9);
    this.hash = signature;
    this.start = start;
    this.result = result;
  }

  @Override
  public void visitInsn(int opcode) {
    hash.add(opcode);
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN && !hasReturned) {
      hasReturned = true;
      start.accept(hash.asInt());
    }
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    hash.add(opcode).add(operand);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    hash.add(opcode).add(variable);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    hash.add(opcode).add(type);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    hash.add(opcode).add(owner).add(name).add(descriptor);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    hash.add(opcode).add(owner).add(name).add(descriptor);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    hash.add(Opcodes.INVOKEDYNAMIC).add(name).add(descriptor).add(bootstrap.getName());
    for (Object argument : arguments) {
      visitLdcInsn(argument);
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    hash.add(opcode);
    visitLabel(target);
  }

  @Override
  public void visitLabel(Label label) {
    Integer known = labels.putIfAbsent(label, labels.size());
    hash.add(~(known == null ? labels.size() - 1 : known));
  }

  @Override
  public void visitLdcInsn(Object value) {
    hash.add(Opcodes.LDC);
    addConstant(hash, value);
  }

  /** Floating-point numbers go by their bits, since JDKs differ in how they print them. */
  static void addConstant(Hash hash, Object value) {
    if (value instanceof Double number) {
      hash.add('D').add(Long.toString(Double.doubleToRawLongBits(number)));
    } else if (value instanceof Float number) {
      hash.add('F').add(Float.floatToRawIntBits(number));
    } else if (value instanceof Handle handle) {
      hash.add(handle.getTag()).add(handle.getOwner()).add(handle.getName()).add(handle.getDesc());
    } else {
      hash.add(value instanceof String ? 'S' : value instanceof Long ? 'J' : 'I');
      hash.add(value.toString());
    }
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    hash.add(Opcodes.IINC).add(variable).add(increment);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    visitLookupSwitchInsn(otherwise, new int[] {min, max}, targets);
    hash.add(Opcodes.TABLESWITCH);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    visitJumpInsn(Opcodes.LOOKUPSWITCH, otherwise);
    for (int key : keys) {
      hash.add(key);
    }
    for (Label target : targets) {
      visitLabel(target);
    }
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    hash.add(Opcodes.MULTIANEWARRAY).add(descriptor).add(dimensions);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    hash.add(String.valueOf(type));
    visitLabel(start);
    visitLabel(end);
    visitLabel(handler);
  }

  @Override
  public void visitEnd() {
    result.accept(hash.asInt());
  }
}
