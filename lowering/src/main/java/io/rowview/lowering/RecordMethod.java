package io.rowview.lowering;

import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.commons.Method;

/** A static method that does what the JDK would link for a record, with the same results. */
final class RecordMethod {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type STRING = Type.getType(String.class);
  private static final Type OBJECTS = Type.getType(Objects.class);

  private final InstructionAdapter code;
  private final Type record;
  private final Map<String, Type> components;

  RecordMethod(ClassVisitor owner, Method method, String className, Map<String, Type> components) {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    code =
        new InstructionAdapter(
            owner.visitMethod(access, method.getName(), method.getDescriptor(), null, null));
    record = Type.getObjectType(className);
    this.components = components;
  }

  void generate(String name) {
    code.visitCode();
    switch (name) {
      case "equals" -> generateEquals();
      case "hashCode" -> generateHashCode();
      case "toString" -> generateToString();
      default -> throw new IllegalArgumentException("a record has no generated method " + name);
    }
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  private void generateEquals() {
    Label differs = new Label();
    code.load(1, OBJECT);
    code.instanceOf(record);
    code.ifeq(differs);
    components.forEach(
        (name, type) -> {
          load(0, name, type);
          load(1, name, type);
          if (isReference(type)) {
            callStatic(OBJECTS, "equals", Type.BOOLEAN_TYPE, OBJECT, OBJECT);
            code.ifeq(differs);
          } else {
            callStatic(boxOf(type), "compare", Type.INT_TYPE, type, type);
            code.ifne(differs);
          }
        });
    code.iconst(1);
    code.areturn(Type.BOOLEAN_TYPE);
    code.mark(differs);
    code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.iconst(0);
    code.areturn(Type.BOOLEAN_TYPE);
  }

  private void generateHashCode() {
    code.iconst(0);
    components.forEach(
        (name, type) -> {
          code.iconst(31);
          code.mul(Type.INT_TYPE);
          load(0, name, type);
          if (isReference(type)) {
            callStatic(OBJECTS, "hashCode", Type.INT_TYPE, OBJECT);
          } else {
            callStatic(boxOf(type), "hashCode", Type.INT_TYPE, type);
          }
          code.add(Type.INT_TYPE);
        });
    code.areturn(Type.INT_TYPE);
  }

  private void generateToString() {
    code.aconst(record.getInternalName().replaceFirst(".*[/$]\\d*", "") + "[");
    String separator = "";
    for (Map.Entry<String, Type> component : components.entrySet()) {
      Type type = component.getValue();
      code.aconst(separator + component.getKey() + "=");
      concatenate();
      load(0, component.getKey(), type);
      if (isReference(type)) {
        callStatic(STRING, "valueOf", STRING, OBJECT);
      } else {
        callStatic(boxOf(type), "toString", STRING, type);
      }
      concatenate();
      separator = ", ";
    }
    code.aconst("]");
    concatenate();
    code.areturn(STRING);
  }

  private void load(int argument, String name, Type type) {
    code.load(argument, OBJECT);
    code.checkcast(record);
    code.getfield(record.getInternalName(), name, type.getDescriptor());
  }

  private void concatenate() {
    code.invokevirtual(
        STRING.getInternalName(), "concat", Type.getMethodDescriptor(STRING, STRING), false);
  }

  private void callStatic(Type owner, String name, Type result, Type... parameters) {
    code.invokestatic(
        owner.getInternalName(), name, Type.getMethodDescriptor(result, parameters), false);
  }

  private static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }

  private static Type boxOf(Type primitive) {
    return Type.getType(
        switch (primitive.getSort()) {
          case Type.BOOLEAN -> Boolean.class;
          case Type.CHAR -> Character.class;
          case Type.BYTE -> Byte.class;
          case Type.SHORT -> Short.class;
          case Type.INT -> Integer.class;
          case Type.LONG -> Long.class;
          case Type.FLOAT -> Float.class;
          default -> Double.class;
        });
  }
}
