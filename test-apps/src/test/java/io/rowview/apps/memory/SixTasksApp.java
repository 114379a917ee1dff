package io.rowview.apps.memory;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Six task slots in 1 GiB, where ORC's pool has room for eight stripes. */
public final class SixTasksApp {
  @RegisterExtension static final Spark spark = new Spark().local("6");

  @TestFactory
  Stream<DynamicTest> verifiesOnlyWhereEveryTwinFits() {
    return Parity.tests(
        spark,
        verified("default stripes").declines("orc", "unverifiable"),
        verified("small stripes").option("orc.stripe.size", 1 << 20).uses("orc"));
  }

  private static Write verified(String name) {
    return Write.of(name, "select id from range(0, 6000, 1, 6)").format("orc").set(Spark.VERIFY, 1);
  }
}
