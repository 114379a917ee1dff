package io.rowview.apps.reach;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An Avro writer that is no known build's keeps its own encoding, and gets stock's rows. */
public final class UnknownAvroApp {
  @RegisterExtension static final Spark spark = new Spark().set(Spark.WRITERS, 4);

  @TestFactory
  Stream<DynamicTest> isLeftToSpark() {
    return Parity.tests(
        spark,
        Write.of("avro", "select id, s, id % 3 k from {SMALL}")
            .format("avro")
            .partitionBy("k")
            .uses("group")
            .avoids("views", "writers")
            .declines("avro", "unknown-build: AvroSerializer.serialize differs"));
  }
}
