package io.rowview.apps.failure;

import io.rowview.apps.faults.Vendor;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Objects of a {@link Vendor}'s own classes, where a patch expects the host's. */
public final class VendorApp {
  @RegisterExtension static final Spark spark = new Spark();

  @TestFactory
  Stream<DynamicTest> declines() {
    return Parity.tests(
        spark,
        Write.of("a tracker that looks at rows", Input.LAKE)
            .partitionBy("k")
            .set(Vendor.SETTING, Vendor.Change.TRACKER)
            .declines("views", "unknown-tracker"),
        Write.of("another encoding", Input.LAKE)
            .set(Vendor.SETTING, Vendor.Change.ENCODING)
            .declines("parquet", "unknown-build"));
  }
}
