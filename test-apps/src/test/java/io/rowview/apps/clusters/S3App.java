package io.rowview.apps.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Server;
import io.rowview.apps.harness.Spark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** S3A and its magic committer, against MinIO. Nothing is looked up but what is set here. */
public final class S3App {
  private static final String S3A = "spark.hadoop.fs.s3a.";
  private static final String COMMITTERS = "org.apache.spark.internal.io.cloud.";
  private static final String KEY = "test-user";
  private static final String SECRET = "test-secret";
  private static final int PORT = freePort();

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set(S3A + "endpoint", "http://127.0.0.1:" + PORT)
          .set(S3A + "endpoint.region", "us-east-1")
          .set(S3A + "path.style.access", true)
          .set(
              S3A + "aws.credentials.provider",
              "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
          .set(S3A + "access.key", KEY)
          .set(S3A + "secret.key", SECRET)
          .set(S3A + "committer.name", "magic")
          .set("spark.sql.sources.commitProtocolClass", COMMITTERS + "PathOutputCommitProtocol")
          .set(
              "spark.sql.parquet.output.committer.class",
              COMMITTERS + "BindingParquetOutputCommitter");

  private Server store;

  @BeforeAll
  void start() throws IOException {
    System.setProperty("aws.disableEc2Metadata", "true");
    Files.createDirectories(Spark.WORK.resolve("store/lake"));
    ProcessBuilder minio =
        new ProcessBuilder(
            "minio", "server", "--address", "127.0.0.1:" + PORT, "--certs-dir", "certs", "store");
    minio.environment().put("MINIO_ROOT_USER", KEY);
    minio.environment().put("MINIO_ROOT_PASSWORD", SECRET);
    minio.environment().put("MINIO_BROWSER", "off");
    minio.environment().put("MINIO_UPDATE", "off");
    store = Server.start(minio, "minio", PORT);
    store.awaitPage("/minio/health/cluster");
    Stores.writeInput(spark.session(), "s3a://lake");
  }

  @ParameterizedTest(name = "{0} with {1} writers")
  @CsvSource({"parquet, 1", "orc, 3", "json, 1"})
  void writesStocksFiles(String format, int writers) throws IOException {
    spark.session().conf().set(Spark.WRITERS, writers);

    Stores.assertSameFiles(spark.session(), "s3a://lake", format);

    assertThat(Spark.WORK.resolve(format).resolve("_SUCCESS"))
        .content()
        .containsPattern("\"committer\" *: *\"magic\"");
    List<ReportLine> report = Spark.report();
    ReportLine task = report.get(report.size() - 1);
    assertThat(task.patches()).as("%s", task).contains("views", "group", "scan", format);
    assertThat(task.patches().contains("writers")).as("%s", task).isEqualTo(writers > 1);
    assertThat(task.number("bytes")).isPositive();
  }

  @AfterAll
  void stop() {
    if (store != null) {
      store.close();
    }
  }

  private static int freePort() {
    try {
      return Server.freePort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
