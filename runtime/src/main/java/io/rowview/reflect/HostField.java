package io.rowview.reflect;

import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field of a library's class. */
public final class HostField extends HostMember {
  private volatile @Nullable Field found;

  private HostField(Class<?> seenFrom, String className, String name) {
    super(seenFrom, className, name);
  }

  public static HostField of(Class<?> owner, String name) {
    return new HostField(owner, owner.getName(), name);
  }

  public static HostField of(String className, String name) {
    return new HostField(ADAPTER.getCallerClass(), className, name);
  }

  public Object get(Object owner) {
    return Objects.requireNonNull(getOrNull(owner), name());
  }

  public @Nullable Object getOrNull(Object owner) {
    return Reflection.read(field(), owner);
  }

  public void set(Object owner, @Nullable Object value) {
    Reflection.write(field(), owner, value);
  }

  public int getInt(Object owner) {
    try {
      return field().getInt(owner);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(toString(), refused);
    }
  }

  public void setInt(Object owner, int value) {
    try {
      field().setInt(owner, value);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(toString(), refused);
    }
  }

  /** Adds to an int, and returns the sum. */
  public int addInt(Object owner, int amount) {
    int sum = getInt(owner) + amount;
    setInt(owner, sum);
    return sum;
  }

  public void addLong(Object owner, long amount) {
    set(owner, (Long) get(owner) + amount);
  }

  private Field field() {
    Field field = found;
    if (field == null) {
      field =
          Reflection.declaredField(owner(), name())
              .orElseThrow(() -> new NoSuchFieldError(toString()));
      found = field;
    }
    return field;
  }
}
