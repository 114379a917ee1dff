package io.rowview.advice.iceberg;

import io.rowview.engine.write.Destination;
import io.rowview.engine.write.Write;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.report.TaskReport;
import io.rowview.report.TypeWeight;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Table;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The table in one of Iceberg's factories, and the data files that the task hands to the commit.
 */
final class IcebergDestination implements Destination {
  private final String table;
  private final String location;
  private final String queryId;
  private final String fileFormat;
  private final Optional<StructType> schema;
  private TaskReport.@Nullable Output committed;

  IcebergDestination(Object factory) {
    Table target =
        (Table)
            ((Broadcast<?>) DynamicMembers.field(factory, "tableBroadcast").orElseThrow()).value();
    table = target.name();
    location = target.location();
    // The factory of a merge-on-read operation keeps its settings in an object of their own.
    Object settings = DynamicMembers.field(factory, "context").orElse(factory);
    queryId = DynamicMembers.field(settings, "queryId").orElseThrow().toString();
    schema =
        DynamicMembers.field(settings, "dsSchema")
            .or(() -> DynamicMembers.field(settings, "dataSparkType"))
            .map(StructType.class::cast);
    fileFormat =
        DynamicMembers.field(settings, "format")
            .or(() -> DynamicMembers.field(settings, "dataFileFormat"))
            .orElseThrow()
            .toString()
            .toLowerCase(Locale.ROOT);
  }

  static void observeCommit(Write write, Object message) {
    List<Object> files = DynamicMembers.valuesOf(message);
    if (files.stream().anyMatch(DeleteFile.class::isInstance)) {
      write.task().declined(new Refusal(Reason.UNSUPPORTED_FORMAT, "delete files"), Patch.ICEBERG);
    }
    if (write.knownDestination().orElse(null) instanceof IcebergDestination destination) {
      List<DataFile> data =
          files.stream().filter(DataFile.class::isInstance).map(DataFile.class::cast).toList();
      destination.committed =
          destination.outputOf(
              data.stream().mapToLong(DataFile::recordCount).sum(),
              data.size(),
              data.stream().mapToLong(DataFile::fileSizeInBytes).sum());
    }
  }

  @Override
  public String fileFormat() {
    return fileFormat;
  }

  /** Any sort before Iceberg's writer is of its own choosing, and stays. */
  @Override
  public boolean isPartitioned() {
    return false;
  }

  @Override
  public double valuesPerRow() {
    return schema.map(row -> TypeWeight.of(row.catalogString())).orElse(0.0);
  }

  @Override
  public TaskReport.Output output(long encodedRows, long encodedFiles) {
    return committed == null ? outputOf(encodedRows, encodedFiles, 0) : committed;
  }

  private TaskReport.Output outputOf(long rows, long files, long bytes) {
    return new TaskReport.Output(location, table, queryId, fileFormat, rows, files, bytes);
  }
}
