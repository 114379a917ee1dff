package io.rowview.certify;

import static java.util.stream.Collectors.toMap;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Counts how often Spark's tasks, and rowview's writer threads, call each method of a library. */
public final class CallCounter implements ClassFileTransformer {
  /** Ourselves, and the languages and loggers that the libraries are built on. */
  private static final Pattern UNCOUNTED =
      Pattern.compile(
          "(io/rowview|net/bytebuddy|java|jdk|sun|com/sun|scala|org/codehaus|org/slf4j|org/apache/logging)/.*");

  private static final AtomicLongArray COUNTS = new AtomicLongArray(1 << 21);
  private static final List<Method> METHODS = new ArrayList<>();

  record Method(String className, String name, String descriptor) {}

  /** Every counted method begins with this call. */
  public static void count(int method) {
    String thread = Thread.currentThread().getName();
    if (thread.startsWith("Executor task") || thread.startsWith("rowview")) {
      COUNTS.incrementAndGet(method);
    }
  }

  /** The calls since the last time. Classes that Spark generates under one name count as one. */
  static synchronized Map<Method, Long> take() {
    return IntStream.range(0, METHODS.size())
        .filter(method -> COUNTS.get(method) > 0)
        .boxed()
        .collect(toMap(METHODS::get, method -> COUNTS.getAndSet(method, 0), Long::sum));
  }

  private static synchronized int register(Method method) {
    METHODS.add(method);
    return METHODS.size() - 1;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
    if (loader == null
        || loader == ClassLoader.getPlatformClassLoader()
        || name == null
        || UNCOUNTED.matcher(name).matches()) {
      return null;
    }
    ClassReader reader = new ClassReader(file);
    Set<String> withLogic = methodsWithLogic(reader);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
            return withLogic.contains(method + descriptor)
                ? counting(code, register(new Method(name.replace('/', '.'), method, descriptor)))
                : code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static MethodVisitor counting(MethodVisitor code, int method) {
    return new MethodVisitor(Opcodes.ASM9, code) {
      @Override
      public void visitCode() {
        super.visitCode();
        super.visitLdcInsn(method);
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(CallCounter.class), "count", "(I)V", false);
      }

      @Override
      public void visitMaxs(int stack, int locals) {
        super.visitMaxs(Math.max(stack, 1), locals);
      }
    };
  }

  /** Leaves out bridges, and accessors: methods that only get or set a value. */
  private static Set<String> methodsWithLogic(ClassReader reader) {
    Set<String> found = new HashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            return (access & Opcodes.ACC_BRIDGE) != 0 || method.equals("<clinit>")
                ? null
                : new LogicFinder(() -> found.add(method + descriptor));
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return found;
  }

  /** Reports each call, branch, computation and read of an array, whose bounds are checked. */
  private static final class LogicFinder extends MethodVisitor {
    private final Runnable found;

    LogicFinder(Runnable found) {
      super(Opcodes.ASM9);
      this.found = found;
    }

    @Override
    public void visitInsn(int opcode) {
      boolean readsArray = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD;
      if (readsArray || (opcode >= Opcodes.IADD && opcode < Opcodes.IRETURN)) {
        found.run();
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (!(owner.equals("java/lang/Object") && name.equals("<init>"))) {
        found.run();
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      found.run();
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      found.run();
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
      found.run();
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
      found.run();
    }
  }
}
