package io.rowview.engine.host;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;

/** How many tasks this executor runs at once. */
public final class TaskSlots {
  private static final Pattern LOCAL_MASTER = Pattern.compile("local(?:\\[(\\d+).*)?");

  private TaskSlots() {}

  public static int count() {
    SparkEnv env = SparkEnv.get();
    return of(env == null ? new SparkConf(false) : env.conf());
  }

  /** From Spark 4.3 on, a task may ask for a fraction of a core. */
  static int of(SparkConf conf) {
    Matcher local = LOCAL_MASTER.matcher(conf.get("spark.master", ""));
    int cores =
        local.matches()
            ? Integer.parseInt(Objects.requireNonNullElse(local.group(1), "1"))
            : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    BigDecimal perTask = new BigDecimal(conf.get("spark.task.cpus", "1").strip());
    return Math.max(1, BigDecimal.valueOf(cores).divideToIntegralValue(perTask).intValue());
  }
}
