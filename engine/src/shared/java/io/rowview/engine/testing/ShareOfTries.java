package io.rowview.engine.testing;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Runs {@code -Dtries.percent} of each property's tries. jqwik finds it as a service. */
public final class ShareOfTries implements AroundPropertyHook {
  private static final int PERCENT = Integer.getInteger("tries.percent", 100);

  public static int of(int tries) {
    return (int) Math.ceil(tries * PERCENT / 100.0);
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
    context.attributes().tries().map(ShareOfTries::of).ifPresent(context.attributes()::setTries);
    return property.execute();
  }

  /** Inside the hook of {@code PropertyDefaults}, whose proximity is 10. */
  @Override
  public int aroundPropertyProximity() {
    return 20;
  }

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }
}
