package io.rowview.apps.foreign;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.SQLUserDefinedType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** A user-defined type. */
public final class PointType extends UserDefinedType<PointType.Point> {
  private static final StructType STORED_AS = StructType.fromDDL("x int, y double");

  @SQLUserDefinedType(udt = PointType.class)
  public record Point(int x, double y) implements Serializable {}

  /** Points alone and in arrays, with nulls. */
  public static Dataset<Row> table(SparkSession session, int rows) {
    StructType schema =
        new StructType()
            .add("k", DataTypes.IntegerType)
            .add("point", new PointType())
            .add("line", DataTypes.createArrayType(new PointType()));
    List<Row> data =
        IntStream.range(0, rows)
            .mapToObj(
                i -> RowFactory.create(i % 3, point(i), Arrays.asList(point(i + 1), point(-i))))
            .toList();
    return session.createDataFrame(data, schema);
  }

  private static Point point(int seed) {
    return seed % 5 == 0 ? null : new Point(seed % 40, seed / 4.0);
  }

  @Override
  public DataType sqlType() {
    return STORED_AS;
  }

  @Override
  public Object serialize(Point point) {
    return new GenericInternalRow(new Object[] {point.x(), point.y()});
  }

  @Override
  public Point deserialize(Object stored) {
    InternalRow row = (InternalRow) stored;
    return new Point(row.getInt(0), row.getDouble(1));
  }

  @Override
  public Class<Point> userClass() {
    return Point.class;
  }
}
