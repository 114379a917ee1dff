package io.rowview.apps.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The settings of a shuffle that hold for a whole application, each in one of its own. */
public final class ShuffleSettingsApp {
  /** Stands for Celeborn's, Uniffle's or Comet's. */
  public static final class OtherManager extends SortShuffleManager {
    public OtherManager(SparkConf conf) {
      super(conf);
    }
  }

  /** Its bytes could depend on the pieces that it is given. */
  public static final class OtherCodec extends LZ4CompressionCodec {
    public OtherCodec(SparkConf conf) {
      super(conf);
    }
  }

  @TestFactory
  Stream<DynamicTest> givesStocksFiles() {
    return Build.share(
            Stream.of(
                "spark.io.compression.codec=zstd",
                "spark.shuffle.spill.numElementsForceSpillThreshold=1000",
                "spark.io.compression.codec=snappy",
                "spark.io.compression.codec=lzf",
                "spark.shuffle.compress=false",
                "spark.shuffle.checksum.algorithm=CRC32",
                "spark.shuffle.sort.useRadixSort=false",
                "spark.file.transferTo=false",
                "spark.memory.offHeap.enabled=true",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer"))
        .map(
            setting -> dynamicTest(setting, () -> with(setting, ShuffleSettingsApp::compareFiles)));
  }

  /** Each stream has a random nonce, so only the sizes can be compared. */
  @Test
  void encrypts() throws Throwable {
    with(
        "spark.io.encryption.enabled=true",
        spark -> {
          for (Write write : writes()) {
            String bytes = "/Shuffle Write Metrics/Shuffle Bytes Written";
            Outcome stock = spark.runStock(write);
            Outcome patched = Parity.check(write, stock, spark.run(write));
            assertThat(patched.events().taskTotal(bytes))
                .isEqualTo(stock.events().taskTotal(bytes));
          }
        });
  }

  @Test
  void givesLzfLargeRowsInStocksPieces() throws Throwable {
    String rows = "id, array_join(sequence(id, id + 30000), ' ') s from range(0, 12, 1, 1)";
    with(
        "spark.io.compression.codec=lzf",
        spark -> {
          for (String hint : List.of("repartition(3)", "repartition(3, id)", "repartition(201)")) {
            Write write = Write.of(hint, "select /*+ " + hint + " */ " + rows);
            ShuffleParity.check(
                spark, write.uses("shuffle").fallsBack("shuffle", 12).fallsBack("views", 12));
          }
        });
  }

  @Test
  void declinesAnotherManager() throws Throwable {
    with(
        "spark.shuffle.manager=" + OtherManager.class.getName(),
        spark -> Parity.check(spark, byKey().declines("shuffle", "unsupported-setting")));
  }

  @Test
  void onlyReadsWithAnotherCodec() throws Throwable {
    with(
        "spark.io.compression.codec=" + OtherCodec.class.getName(),
        spark ->
            assertThat(ShuffleParity.check(spark, byKey().uses("shuffle")))
                .isNotEmpty()
                .allMatch(line -> line.declined().get("shuffle").startsWith("unmatched-codec")));
  }

  private static void compareFiles(Spark spark) throws Exception {
    for (Write write : writes()) {
      assertThat(ShuffleParity.check(spark, write))
          .isNotEmpty()
          .allMatch(line -> line.patches().containsAll(List.of("shuffle", "views")));
    }
  }

  private static List<Write> writes() {
    return List.of(
        Write.of("in turn", "select /*+ repartition(2) */ * from {FLAT}").uses("shuffle"),
        Write.of("ranges", "select * from {FLAT} order by id")
            .set("spark.sql.shuffle.partitions", 201)
            .uses("shuffle"));
  }

  private static Write byKey() {
    return Write.of("by a key", "select * from {FLAT} distribute by k");
  }

  private static void with(String setting, ThrowingConsumer<Spark> scenario) throws Throwable {
    String[] parts = setting.split("=", 2);
    Spark spark =
        ShuffleParity.session().set("spark.memory.offHeap.size", "256m").set(parts[0], parts[1]);
    spark.start("ShuffleSettingsApp-" + setting.replaceAll("\\W", "-"));
    try {
      spark.prepare(Input.FLAT);
      scenario.accept(spark);
    } finally {
      spark.stop();
    }
  }
}
