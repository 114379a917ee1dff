package io.rowview.apps.python;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.python.SimplePythonFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.python.UserDefinedPythonFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A Python lambda, run by Spark 4.1 as PySpark would have it run. {@code PYSPARK_PYTHON} names a
 * Python that has that PySpark, PyArrow and pandas.
 */
public record PythonCode(String lambda) {
  private static final int SCALAR_PANDAS = 200;
  private static final int GROUPED_MAP_PANDAS = 201;
  private static final int MAP_PANDAS = 205;
  private static final int MAP_ARROW = 207;

  /** Prints Python's version on a line, and then the function as PySpark sends it. */
  private static final String PICKLE =
      """
      import sys
      from pyspark.serializers import CloudPickleSerializer
      from pyspark.sql.types import _parse_datatype_json_string as parse
      sys.stdout.buffer.write(b'%d.%d\\n' % sys.version_info[:2])
      sys.stdout.buffer.write(CloudPickleSerializer().dumps((eval(sys.argv[1]), parse(sys.argv[2]))))
      """;

  public Dataset<Row> mapInArrow(Dataset<Row> rows, StructType result) {
    return classic(rows).mapInArrow(function(MAP_ARROW, result, columnsOf(rows)), false, null);
  }

  public Dataset<Row> mapInPandas(Dataset<Row> rows, StructType result) {
    return classic(rows).mapInPandas(function(MAP_PANDAS, result, columnsOf(rows)), false, null);
  }

  public Dataset<Row> applyInPandas(Dataset<Row> rows, Column key) {
    return classic(rows)
        .groupBy(key)
        .flatMapGroupsInPandas(function(GROUPED_MAP_PANDAS, rows.schema(), columnsOf(rows)));
  }

  public Column pandasUdf(DataType result, Column argument) {
    return function(SCALAR_PANDAS, result, List.of(argument));
  }

  private Column function(int kind, DataType result, List<Column> arguments) {
    String python =
        Objects.requireNonNull(
            System.getenv("PYSPARK_PYTHON"), "PYSPARK_PYTHON must name a Python with PySpark 4.1");
    byte[] printed = outputOf(python, "-c", PICKLE, lambda, result.json());
    int lineEnd = new String(printed, StandardCharsets.ISO_8859_1).indexOf('\n');
    SimplePythonFunction pickled =
        new SimplePythonFunction(
            Arrays.copyOfRange(printed, lineEnd + 1, printed.length),
            new HashMap<>(),
            new ArrayList<>(),
            python,
            new String(printed, 0, lineEnd, StandardCharsets.ISO_8859_1),
            new ArrayList<>(),
            null);
    return new UserDefinedPythonFunction("function", pickled, result, kind, true)
        .apply(CollectionConverters.asScala(arguments).toList());
  }

  private static byte[] outputOf(String... command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      byte[] output = process.getInputStream().readAllBytes();
      if (process.waitFor() != 0) {
        throw new IllegalStateException(
            command[0] + " could not pickle the function; its message is above");
      }
      return output;
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static List<Column> columnsOf(Dataset<Row> rows) {
    return Stream.of(rows.columns()).map(rows::col).toList();
  }

  private static org.apache.spark.sql.classic.Dataset<Row> classic(Dataset<Row> rows) {
    return (org.apache.spark.sql.classic.Dataset<Row>) rows;
  }
}
