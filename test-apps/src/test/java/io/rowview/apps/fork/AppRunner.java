package io.rowview.apps.fork;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The main class of a forked JVM: runs the named JUnit classes, in order, and keeps a journal. */
public final class AppRunner implements TestExecutionListener {
  private static final Map<String, String> JUNIT =
      Map.of(
          "junit.jupiter.execution.parallel.enabled", "false",
          "junit.jupiter.extensions.autodetection.enabled", "true",
          "junit.jupiter.testinstance.lifecycle.default", "per_class",
          "junit.jupiter.testmethod.order.default",
              "org.junit.jupiter.api.MethodOrderer$MethodName");

  private final String app;
  private final Map<TestIdentifier, Long> startMillis = new HashMap<>();

  private AppRunner(String className) {
    this.app = ClassUtils.getShortClassName(className);
  }

  public static void main(String[] classNames) {
    for (String className : classNames) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(className))
                  .filters(TagFilter.excludeTags(Build.property("excluded").split(",", -1)))
                  .configurationParameters(JUNIT)
                  .build(),
              new AppRunner(className));
    }
    System.exit(0);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    startMillis.put(test, System.currentTimeMillis());
    if (isSelectedScenario(test)) {
      Journal.started(name(test));
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (isSelectedScenario(test)) {
      Journal.finished(result);
    } else if (result.getThrowable().isPresent()) {
      Journal.started(name(test));
      Journal.finished(result);
    } else if (test.getParentId().isPresent()) {
      return;
    }
    long millis = System.currentTimeMillis() - startMillis.remove(test);
    Object status = test.getParentId().isPresent() ? result.getStatus() : "ALL OF";
    System.out.printf("== %s %s (%d ms)%n", status, name(test), millis);
  }

  private static boolean isSelectedScenario(TestIdentifier test) {
    return test.isTest()
        && AppFilter.CURRENT.hasScenario(scenario(test.getUniqueId(), test.getDisplayName()));
  }

  private String name(TestIdentifier test) {
    return StringUtils.stripEnd(
        app + "#" + scenario(test.getUniqueId(), test.getDisplayName()), "#");
  }

  /** A method's name, and then that of the case within it. It is empty for a whole app. */
  private static String scenario(String uniqueId, String displayName) {
    return UniqueId.parse(uniqueId).getSegments().stream()
        .map(UniqueId.Segment::getValue)
        .filter(segment -> segment.contains("("))
        .map(signature -> StringUtils.substringBefore(signature, "("))
        .map(method -> displayName.startsWith(method + "(") ? method : method + ": " + displayName)
        .findFirst()
        .orElse("");
  }

  /** Passes over the scenarios that are not selected. JUnit finds it as a service. */
  public static final class OnlySelected implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
        throws Throwable {
      runIfSelected(test, context);
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
        throws Throwable {
      runIfSelected(test, context);
    }

    @Override
    public void interceptDynamicTest(
        Invocation<Void> test, DynamicTestInvocationContext body, ExtensionContext context)
        throws Throwable {
      runIfSelected(test, context);
    }

    private static void runIfSelected(Invocation<Void> test, ExtensionContext context)
        throws Throwable {
      if (AppFilter.CURRENT.hasScenario(
          scenario(context.getUniqueId(), context.getDisplayName()))) {
        test.proceed();
      } else {
        test.skip();
      }
    }
  }
}
