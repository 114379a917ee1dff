package io.rowview.apps.foreign;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.datasources.v2.orc.OrcDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetDataSourceV2;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Spark's V2 file tables, behind a provider for which Spark doesn't fall back to a V1 write. */
public final class V2Files implements TableProvider {
  private static final String FORMAT_OPTION = "files";

  public static DataFrameWriter<Row> appending(Dataset<Row> rows, String format, String folder)
      throws IOException {
    Files.createDirectories(Path.of(folder));
    return rows.write()
        .format(V2Files.class.getName())
        .option(FORMAT_OPTION, format)
        .option("path", folder)
        .mode("append");
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    throw new UnsupportedOperationException("this source only writes");
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    TableProvider files =
        options.get(FORMAT_OPTION).equals("orc")
            ? new OrcDataSourceV2()
            : new ParquetDataSourceV2();
    return files.getTable(schema, partitioning, options);
  }
}
