package io.rowview.ui;

import static net.bytebuddy.matcher.ElementMatchers.isAbstract;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Calls and implements the classes of Spark's UI by the names of their methods. Their signatures
 * differ: {@code Seq} is another class in Scala 2.12, and a request is javax's in Spark 3 and
 * Jakarta's in Spark 4.
 */
final class ByName {
  private ByName() {}

  /** Spark's methods gain optional parameters with each release, and these get their defaults. */
  static Object call(Class<?> type, @Nullable Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    Method method =
        Arrays.stream(type.getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow(() -> new NoSuchMethodException(name));
    List<Object> all = new ArrayList<>(List.of(arguments));
    while (all.size() < method.getParameterCount()) {
      all.add(call(type, target, name + "$default$" + (all.size() + 1)));
    }
    return method.invoke(target, all.toArray());
  }

  /** A subclass whose abstract methods go to the handler in its field {@code handler}. */
  static Class<?> subclassOf(Class<?> type) {
    return new ByteBuddy()
        .subclass(type)
        .defineField("handler", InvocationHandler.class, Modifier.PUBLIC)
        .method(isAbstract())
        .intercept(InvocationHandlerAdapter.toField("handler"))
        .make()
        .load(ByName.class.getClassLoader())
        .getLoaded();
  }

  /** An instance of such a subclass, which has one constructor. */
  static Object create(Class<?> subclass, InvocationHandler handler, Object... arguments)
      throws ReflectiveOperationException {
    Object instance = subclass.getConstructors()[0].newInstance(arguments);
    subclass.getField("handler").set(instance, handler);
    return instance;
  }

  /** An immutable list, which is a {@code Seq} of either kind. */
  @SuppressWarnings("unchecked") // Nil is a list of every type.
  static Object seqOf(List<?> items) {
    scala.collection.immutable.List<Object> list =
        (scala.collection.immutable.List<Object>) (Object) scala.collection.immutable.Nil$.MODULE$;
    for (int i = items.size() - 1; i >= 0; i--) {
      list = list.$colon$colon(items.get(i));
    }
    return list;
  }
}
