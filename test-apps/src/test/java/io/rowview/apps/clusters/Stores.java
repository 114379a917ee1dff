package io.rowview.apps.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.harness.Spark;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Writes to a store that is not the local disk, with rowview switched off and on. */
final class Stores {
  private Stores() {}

  static void writeInput(SparkSession spark, String root) {
    spark
        .sql("select id, id % 3 k, md5(string(id)) token, id % 77 shop from range(0, 200000, 1, 1)")
        .write()
        .parquet(root + "/input");
  }

  /** The write with rowview goes to {@code ROOT/FORMAT}. */
  static void assertSameFiles(SparkSession spark, String root, String format) throws IOException {
    spark.conf().set(Spark.ENABLED, false);
    Map<String, String> stock = write(spark, root, format, format + "-stock");
    spark.conf().unset(Spark.ENABLED);

    assertThat(write(spark, root, format, format)).hasSize(3).isEqualTo(stock);
  }

  private static Map<String, String> write(
      SparkSession spark, String root, String format, String name) throws IOException {
    Path folder = new Path(root, name);
    spark
        .read()
        .parquet(root + "/input")
        .where("shop > 3")
        .write()
        .partitionBy("k")
        .format(format)
        .save(folder.toString());
    FileSystem store = folder.getFileSystem(spark.sparkContext().hadoopConfiguration());
    store.copyToLocalFile(false, folder, new Path(Spark.WORK.resolve(name).toUri()), true);
    Map<String, String> files = RepeatableBytes.digests(Spark.WORK.resolve(name));
    // A committer for S3 writes its name, the time and its statistics there.
    assertThat(files.remove("_SUCCESS")).isNotNull();
    return files;
  }
}
