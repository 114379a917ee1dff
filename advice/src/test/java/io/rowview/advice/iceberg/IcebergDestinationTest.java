package io.rowview.advice.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.Write;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Reason;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Table;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import scala.reflect.ClassTag$;

/** Iceberg's factories and messages are not on the class path, so records have their fields. */
class IcebergDestinationTest {
  private static final StructType SCHEMA = StructType.fromDDL("id bigint, text string");
  private static final Broadcast<Table> TABLE =
      broadcastOf(stub(Table.class, Map.of("name", "db.events", "location", "/tables/events")));

  private record Factory(
      Broadcast<Table> tableBroadcast, String queryId, StructType dsSchema, Object format) {}

  private record Context(String queryId, StructType dataSparkType, Object dataFileFormat) {}

  private record MergeOnReadFactory(Broadcast<Table> tableBroadcast, Context context) {}

  @SuppressWarnings("ArrayRecordComponent") // Iceberg's messages have arrays.
  private record Commit(DeleteFile[] deleteFiles) {}

  private final Factory append = new Factory(TABLE, "query", SCHEMA, "PARQUET");

  @Test
  void reportsWhatWasEncodedBeforeACommit() {
    assertThat(reportOf(append, write -> write.encoded(5)).output())
        .isEqualTo(output("parquet", 5, 1, 0));
  }

  @Test
  void reportsOnlyWhatIsCommittedOnceThereIsACommit() {
    TaskReport report =
        reportOf(
            append,
            write -> {
              write.encoded(5);
              IcebergDestination.observeCommit(write, new Commit(new DeleteFile[0]));
            });

    assertThat(report.output()).isEqualTo(output("parquet", 0, 0, 0));
    assertThat(report.declined()).isEmpty();
  }

  @Test
  void countsNoDeleteFileAndSaysThatThoseAreLeftToIceberg() {
    MergeOnReadFactory factory = new MergeOnReadFactory(TABLE, new Context("query", SCHEMA, "ORC"));
    Commit commit = new Commit(new DeleteFile[] {stub(DeleteFile.class, Map.of())});
    TaskReport report = reportOf(factory, write -> IcebergDestination.observeCommit(write, commit));

    assertThat(report.output()).isEqualTo(output("orc", 0, 0, 0));
    assertThat(report.declined())
        .containsEntry("iceberg", Reason.UNSUPPORTED_FORMAT.because("delete files"));
  }

  @Test
  void weighsNoRowsOfADeleteThatHasNoDataSchema() {
    MergeOnReadFactory delete = new MergeOnReadFactory(TABLE, new Context("query", null, "ORC"));
    assertThat(new IcebergDestination(delete).valuesPerRow()).isZero();
    assertThat(new IcebergDestination(append).valuesPerRow()).isPositive();
  }

  private static TaskReport reportOf(Object factory, Consumer<Write> work) {
    return InTask.reportOf(
            Map.of(),
            () -> {
              InTask.write().destination(() -> new IcebergDestination(factory));
              work.accept(InTask.write());
            })
        .orElseThrow();
  }

  private static TaskReport.Output output(String format, long rows, long files, long bytes) {
    return new TaskReport.Output(
        "/tables/events", "db.events", "query", format, rows, files, bytes);
  }

  /** Each method gives the result that has its name. */
  private static <T> T stub(Class<T> type, Map<String, Object> results) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> results.get(method.getName())));
  }

  private static Broadcast<Table> broadcastOf(Table table) {
    return new Broadcast<>(0, ClassTag$.MODULE$.apply(Table.class)) {
      @Override
      public Table getValue() {
        return table;
      }

      @Override
      public void doUnpersist(boolean blocking) {}

      @Override
      public void doDestroy(boolean blocking) {}
    };
  }
}
