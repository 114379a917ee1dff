package io.rowview.bench.queries;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** TPC-H's eight tables, as Parquet files. Amounts are decimals, so that their sums repeat. */
final class TpchTables {
  private TpchTables() {}

  /** Generates the tables that the folder lacks, and makes a view of each. */
  static void open(SparkSession spark, double scale, String folder) {
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      StructType schema = new StructType();
      for (TpchColumn<?> column : table.getColumns()) {
        schema = schema.add(column.getColumnName(), typeOf(column));
      }
      spark
          .createDataFrame(
              JavaSparkContext.fromSparkContext(spark.sparkContext())
                  .parallelize(List.of(name), 1)
                  .flatMap(one -> rowsOf(TpchTable.getTable(one), scale)),
              schema)
          .write()
          .mode("ignore")
          .parquet(folder + "/" + name);
      spark.read().parquet(folder + "/" + name).createOrReplaceTempView(name);
    }
  }

  private static <E extends TpchEntity> Iterator<Row> rowsOf(TpchTable<E> table, double scale) {
    return StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false)
        .map(
            entity ->
                RowFactory.create(
                    table.getColumns().stream().map(column -> valueOf(column, entity)).toArray()))
        .iterator();
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "int";
      case DATE -> "date";
      case DOUBLE -> "decimal(12, 2)";
      case VARCHAR -> "string";
    };
  }

  private static <E extends TpchEntity> Object valueOf(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(entity);
      case INTEGER -> column.getInteger(entity);
      case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), 2);
      case VARCHAR -> column.getString(entity);
    };
  }
}
