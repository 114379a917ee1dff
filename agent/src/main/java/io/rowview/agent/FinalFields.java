package io.rowview.agent;

import java.lang.reflect.Field;

/** Whether this JVM lets reflection write final fields, which Java 26 and later can forbid. */
final class FinalFields {
  private final Object probe = new Object();

  private FinalFields() {}

  static boolean areWritable() {
    try {
      Field field = FinalFields.class.getDeclaredField("probe");
      field.setAccessible(true);
      FinalFields holder = new FinalFields();
      field.set(holder, holder.probe);
      return true;
    } catch (ReflectiveOperationException forbidden) {
      return false;
    }
  }
}
