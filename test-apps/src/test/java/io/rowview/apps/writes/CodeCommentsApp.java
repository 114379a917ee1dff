package io.rowview.apps.writes;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Generated code with comments in it, which only a whole application can ask for. */
public final class CodeCommentsApp {
  @RegisterExtension static final Spark spark = new Spark().set("spark.sql.codegen.comments", true);

  @TestFactory
  Stream<DynamicTest> keepsEveryFastPath() {
    Stream<Write> writes =
        Stream.of(
            Write.of("partitions", Input.NESTED).partitionBy("k"),
            Write.of("a sort", "select id, word, k + 1 n from {FLAT} where k > 0 sort by word"));
    return Parity.tests(spark, writes.map(write -> write.uses("group", "views").fromBatches()));
  }
}
