package io.rowview.agent;

import io.rowview.catalog.Relocation;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.jspecify.annotations.Nullable;

/** Points a class of ours at a relocated library: its types, and the names in its strings. */
final class Relocator extends Remapper {
  private final Relocation relocation;
  private final String hostPath;
  private final String prefixPath;

  private Relocator(Relocation relocation) {
    super(Opcodes.ASM9);
    this.relocation = relocation;
    this.hostPath = relocation.hostPackage().replace('.', '/');
    this.prefixPath = relocation.prefix().replace('.', '/');
  }

  static byte[] apply(Relocation relocation, byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ClassRemapper(writer, new Relocator(relocation)), 0);
    return writer.toByteArray();
  }

  @Override
  public String map(String internalName) {
    return internalName.startsWith(hostPath) ? prefixPath.concat(internalName) : internalName;
  }

  @Override
  public Object mapValue(@Nullable Object value) {
    return value instanceof String name && name.startsWith(relocation.hostPackage())
        ? relocation.prefix().concat(name)
        : super.mapValue(value);
  }
}
