package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.apache.commons.io.FileUtils;

/** A case as DuckDB's {@code COPY}. */
record DuckCopy(Statement database, Workload workload) implements Engine {
  @Override
  public void run(Path output) throws SQLException {
    Case write = workload.write();
    database.execute(
        "copy (from %s) to %s (format %s, %s)"
            .formatted(
                reader(),
                quoted(output.toString()),
                write.isText()
                    ? write.format()
                    : "parquet, compression "
                        + write.options().getOrDefault("compression", "snappy"),
                write.isSpread() ? "partition_by (part)" : "per_thread_output"));
  }

  @Override
  public boolean check(Path output) throws IOException {
    if (workload.write().isText()
        ? FileUtils.sizeOf(output.toFile()) == 0
        : !Footers.anyMentions(output, "DuckDB")) {
      throw new IllegalStateException("DuckDB wrote no file for " + workload.label());
    }
    return false;
  }

  private String reader() throws SQLException {
    Case write = workload.write();
    String types = write.input().isText() && !write.infers() ? ", columns = " + columns() : "";
    return "read_%s(%s%s%s)"
        .formatted(
            write.input().format(),
            quoted(workload.input() + "/part-*"),
            types,
            write.input().format().equals("csv") ? ", header = false" : "");
  }

  private String columns() throws SQLException {
    StringJoiner columns = new StringJoiner(", ", "{", "}");
    String types = quoted(workload.input() + "/" + Input.TYPES + "/part-*");
    try (ResultSet column = database.executeQuery("describe from read_parquet(" + types + ")")) {
      while (column.next()) {
        columns.add(
            quoted(column.getString("column_name"))
                + ": "
                + quoted(column.getString("column_type")));
      }
    }
    return columns.toString();
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
