package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.io.FileUtils;

/** A case as DuckDB's {@code COPY}. */
record DuckCopy(Statement database, Workload workload) implements Engine {
  @Override
  public void run(Path output) throws SQLException {
    Case write = workload.write();
    database.execute(
        "copy (from read_parquet(%s)) to %s (format %s, %s)"
            .formatted(
                quoted(workload.input() + "/*.parquet"),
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

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
