package io.rowview;

import io.rowview.plugin.DriverSide;
import io.rowview.plugin.ExecutorSide;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/**
 * For {@code spark.plugins}: executors attach the agent if they lack it, and tell the driver what
 * ran. Compiled for Java 8, so that an old JVM runs stock instead of failing to load it.
 */
public final class RowviewPlugin implements SparkPlugin {
  @Override
  public @Nullable DriverPlugin driverPlugin() {
    return Launcher.canRun() ? new DriverSide() : null;
  }

  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return Launcher.canRun() ? new ExecutorSide() : null;
  }
}
