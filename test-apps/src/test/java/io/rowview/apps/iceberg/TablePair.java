package io.rowview.apps.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two tables with one history, of which rowview writes one. Manifests hold paths, so none is
 * copied.
 */
public record TablePair(IcebergTable stock, IcebergTable patched) {
  public static TablePair of(Spark spark, String... setUp) throws Exception {
    return after(spark, Stream.of(setUp).map(IcebergTable::statement).toArray(Write[]::new));
  }

  static TablePair after(Spark spark, Write... setUp) throws Exception {
    return new TablePair(IcebergTable.of(spark, setUp), IcebergTable.of(spark, setUp));
  }

  /** The write gives stock's files and stock's metrics, by the path that it expects. */
  public List<String> check(Write write) throws Exception {
    write(write);
    List<String> records = patched.records();
    assertThat(records).isNotEmpty().isEqualTo(stock.records());
    return records;
  }

  /** Returns rowview's outcome, and compares no file. */
  Outcome write(Write write) throws Exception {
    stock.runStock(write).assertSucceeded();
    Outcome outcome = patched.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(outcome.writes())
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(line.text("table")).endsWith(patched.folder().getFileName().toString()));
    return outcome;
  }

  /** The write fails as stock's does, and commits nothing. */
  void checkFailure(Write write, String text) throws Exception {
    long snapshots = patched.snapshots();
    Outcome expected = stock.runStock(write).assertFailedWith(text);
    Outcome found = patched.run(write).assertFailedWith(text).assertTookPathOf(write);
    assertThat(found.errorClasses()).isEqualTo(expected.errorClasses());
    assertThat(patched.snapshots()).isEqualTo(snapshots);
    assertThat(patched.filesOnDisk()).hasSameSizeAs(stock.filesOnDisk());
  }
}
