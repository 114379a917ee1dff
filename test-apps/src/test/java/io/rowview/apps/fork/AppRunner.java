package io.rowview.apps.fork;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The main class of a forked JVM: runs the named JUnit classes, in order, and records results. */
public final class AppRunner implements TestExecutionListener {
  private final String app;
  private long startMillis;

  private AppRunner(String className) {
    this.app = className.substring(className.lastIndexOf('.') + 1);
  }

  public static void main(String[] classNames) {
    for (String className : classNames) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(select(className))
                  .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                  .configurationParameter(
                      "junit.jupiter.testinstance.lifecycle.default", "per_class")
                  .configurationParameter(
                      "junit.jupiter.testmethod.order.default",
                      "org.junit.jupiter.api.MethodOrderer$MethodName")
                  .build(),
              new AppRunner(className));
    }
    System.exit(0);
  }

  private static DiscoverySelector select(String name) {
    return name.contains("#")
        ? DiscoverySelectors.selectMethod(name)
        : DiscoverySelectors.selectClass(name);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    startMillis = System.currentTimeMillis();
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (!test.isTest() && result.getThrowable().isEmpty()) {
      return;
    }
    String name = app + " " + test.getDisplayName().replace("()", "");
    long millis = System.currentTimeMillis() - startMillis;
    System.out.printf("== %s %s (%d ms)%n", result.getStatus(), name, millis);
    String detail = result.getThrowable().map(ExceptionUtils::getStackTrace).orElse("");
    try {
      new Result(name, result.getStatus(), detail).appendTo(Path.of(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
