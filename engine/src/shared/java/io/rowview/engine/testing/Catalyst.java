package io.rowview.engine.testing;

import io.rowview.engine.host.Seqs;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's rows, fields and collections, in few words. */
public final class Catalyst {
  private Catalyst() {}

  public static InternalRow row(Object... values) {
    return new GenericInternalRow(values);
  }

  /** Each call gives the fields new ids. */
  public static List<Attribute> fieldsOf(StructType schema) {
    return Seqs.toList(DataTypeUtils.toAttributes(schema), Attribute.class);
  }

  public static Expression field(Expression struct, int ordinal) {
    return new GetStructField(struct, ordinal, Option.empty());
  }

  public static <T> Seq<T> seq(List<T> elements) {
    return CollectionConverters.asScala(elements).toList();
  }

  public static <T> Iterator<T> iterator(List<T> elements) {
    return CollectionConverters.asScala(elements.iterator());
  }

  /** Copies of the rows that are left. */
  public static List<InternalRow> pull(Iterator<InternalRow> rows) {
    List<InternalRow> pulled = new ArrayList<>();
    while (rows.hasNext()) {
      pulled.add(rows.next().copy());
    }
    return pulled;
  }
}
