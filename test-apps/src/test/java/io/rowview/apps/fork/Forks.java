package io.rowview.apps.fork;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.ResourceLocksProvider;

/** A method that returns the scenarios of a {@link Jvm}. */
@TestFactory
@Tag("forks")
@ResourceLock(providers = Forks.OwnLock.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Forks {
  /** Under a lock, JUnit runs a factory's tests one after another, as the forked JVM does. */
  final class OwnLock implements ResourceLocksProvider {
    @Override
    public Set<Lock> provideForMethod(List<Class<?>> outer, Class<?> type, Method method) {
      return Set.of(new Lock(method.toString()));
    }
  }
}
