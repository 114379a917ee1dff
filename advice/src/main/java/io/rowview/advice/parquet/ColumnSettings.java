package io.rowview.advice.parquet;

import io.rowview.engine.task.Tasks;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * Settings such as {@code parquet.enable.dictionary#name}. To find them, parquet-java copies the
 * whole configuration for each file, which is a tenth of what a small file costs.
 */
public record ColumnSettings(Tasks tasks) implements ParquetGate {
  private static final char BEFORE_COLUMN = '#';

  /** Whether this thread's task may skip the search. */
  @Override
  public boolean lacksColumnSettings(Object configuration) {
    return tasks.begun().filter(task -> task.allows(Patch.PARQUET)).isPresent()
        && areAbsent((Configuration) configuration);
  }

  /**
   * False too for a configuration that may hold its keys in another way than Hadoop's, as a twin's
   * is.
   */
  static boolean areAbsent(Configuration configuration) {
    if (configuration.getClass() != JobConf.class
        && configuration.getClass() != Configuration.class) {
      return false;
    }
    // Asking for the size makes Hadoop load its files.
    int size = configuration.size();
    if (!(DynamicMembers.field(configuration, "properties").orElse(null)
            instanceof Properties settings)
        || settings.size() != size) {
      return false;
    }
    for (Object key : settings.keySet()) {
      if (key instanceof String name && name.indexOf(BEFORE_COLUMN) >= 0) {
        return false;
      }
    }
    return true;
  }
}
