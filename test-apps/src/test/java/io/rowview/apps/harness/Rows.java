package io.rowview.apps.harness;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Compares rows, where stock's own bytes differ from run to run. */
public final class Rows {
  private Rows() {}

  /** Equal for tables with the same rows, in any order of rows and columns. */
  public static String digest(Dataset<Row> table) {
    String columns =
        Stream.of(table.schema().fields())
            .map(
                it ->
                    it.dataType().sql().contains("MAP<") ? "to_json(" + it.name() + ")" : it.name())
            .sorted()
            .collect(joining(", "));
    return table.selectExpr("count(*)", "sum(hash(" + columns + "))").first().toString();
  }

  public static Dataset<Row> read(Spark spark, Outcome outcome, StructType schema) {
    return spark.session().read().schema(schema).parquet(outcome.folder().toString());
  }
}
