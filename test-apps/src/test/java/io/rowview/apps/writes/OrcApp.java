package io.rowview.apps.writes;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ORC encoder, in a JVM whose zone is not UTC. */
public final class OrcApp {
  @RegisterExtension static final Spark spark = new Spark();

  @TestFactory
  Stream<DynamicTest> encodes() {
    Stream<Write> writes =
        Stream.of(
            Write.of("flat types", Input.FLAT).fromBatches(),
            Write.of("flat types from rows", "select * from {FLAT} distribute by 1")
                .set(Spark.DISABLE, "shuffle")
                .fromRows(),
            Write.of("nested types", Input.NESTED).fromBatches(),
            Write.of("ORC's own vectors", Input.FLAT_ORC).fromBatches(),
            Write.of("a user-defined type", Input.POINTS),
            Write.of("a hash dictionary that a repeat makes grow", Input.WORDS_3072)
                .option("orc.dictionary.implementation", "hash")
                .fromBatches(),
            Write.of("partitioned", Input.NESTED).partitionBy("k").uses("group"),
            Write.of("small stripes and bloom filters", Input.FLAT)
                .option("orc.stripe.size", 50_000)
                .option("orc.rows.between.memory.checks", 1000)
                .option("orc.row.index.stride", 1000)
                .option("orc.bloom.filter.columns", "word,i64,d7")
                .option("compression", "zlib"),
            Write.of(
                "timestamps just before 1970, and before the Gregorian calendar",
                """
                select timestamp_micros(id * 997 - 1500000) t, date'1582-09-01' + int(id) d,
                  timestamp_micros(id * 9999999999999 - 20000000000000001) old
                from range(3000)"""));
    return Parity.tests(spark, writes.map(write -> write.format("orc").uses("orc")));
  }
}
