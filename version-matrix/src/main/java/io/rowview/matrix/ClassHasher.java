package io.rowview.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Hashes one class file, member by member. A member is a method with its overloads and lambdas, or
 * {@link #LAYOUT}. Line numbers, annotations and the order of declarations play no part.
 */
final class ClassHasher extends ClassVisitor {
  /** The member that stands for a class's supertypes and fields. */
  static final String LAYOUT = "<fields>";

  /** Behind a method's name, it stands for the instructions up to that method's first return. */
  static final String START = "@start";

  /** A compiler writes this method. Its body only lists the class's lambdas. */
  private static final String LAMBDA_READER = "$deserializeLambda$";

  /** No patch takes a value of this type, so the getters and setters for it are left out. */
  private static final String INTERVAL = "Lorg/apache/spark/unsafe/types/CalendarInterval;";

  private static final int WITHOUT_ASM_FLAGS = 0xffff;

  private final Predicate<String> wanted;
  private final Map<String, Integer> members = new TreeMap<>();
  private final List<String> nested = new ArrayList<>();
  private String nestedPrefix = "";

  ClassHasher(byte[] classFile, Predicate<String> wanted) {
    super(Opcodes.ASM9);
    this.wanted = wanted;
    new ClassReader(classFile).accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  Map<String, Integer> members() {
    return members;
  }

  List<String> nestedClasses() {
    return nested;
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String superName,
      String[] interfaces) {
    nestedPrefix = name.endsWith("$") ? name : name.concat("$");
    add(
        LAYOUT,
        new Hash().add(String.valueOf(superName)).add(String.join(",", interfaces)).asInt());
  }

  @Override
  public void visitInnerClass(
      String name, @Nullable String outerName, @Nullable String innerName, int access) {
    if (name.startsWith(nestedPrefix)) {
      nested.add(name.replace('/', '.'));
    }
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object constant) {
    Hash hash = new Hash().add(access & WITHOUT_ASM_FLAGS).add(name).add(descriptor);
    if (constant != null) {
      CodeHasher.addConstant(hash, constant);
    }
    add(LAYOUT, hash.asInt());
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    String member = memberOf(name);
    String start = member.concat(START);
    if (!(wanted.test(member) || wanted.test(start)) || descriptor.contains(INTERVAL)) {
      return null;
    }
    Hash declaration = new Hash().add(access & WITHOUT_ASM_FLAGS).add(name).add(descriptor);
    if (name.equals(LAMBDA_READER)) {
      add(member, declaration.asInt());
      return null;
    }
    return new CodeHasher(declaration, hash -> add(start, hash), hash -> add(member, hash));
  }

  private void add(String member, int hash) {
    if (wanted.test(member)) {
      members.put(member, members.getOrDefault(member, 0) + hash);
    }
  }

  /**
   * Scala names a lambda in {@code write} {@code $anonfun$write$1}, and Java {@code
   * lambda$write$0}.
   */
  static String memberOf(String method) {
    String owner = method;
    if (method.startsWith("$anonfun$")) {
      owner = method.substring("$anonfun$".length());
    } else if (method.startsWith("lambda$")) {
      owner = method.substring("lambda$".length());
    }
    // Scala prefixes a private method that another class calls with its owner's whole name.
    int expanded = owner.lastIndexOf("$$");
    if (expanded > 0) {
      owner = owner.substring(expanded + 2);
    }
    int suffix = owner.indexOf('$', 1);
    return suffix < 0 ? owner : owner.substring(0, suffix);
  }
}
