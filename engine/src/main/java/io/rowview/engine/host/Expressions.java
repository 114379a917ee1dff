package io.rowview.engine.host;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CodeGeneratorWithInterpretedFallback;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.MutableProjection$;
import org.apache.spark.sql.catalyst.expressions.RowOrdering$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection$;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateOrdering;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.runtime.AbstractPartialFunction;

/** Spark's expressions, bound to the positions of a row's fields. */
public final class Expressions {
  private Expressions() {}

  public static StructType schemaOf(List<Attribute> fields) {
    return new StructType(
        fields.stream()
            .map(a -> new StructField(a.name(), a.dataType(), a.nullable(), a.metadata()))
            .toArray(StructField[]::new));
  }

  public static int ordinalOf(Attribute attribute, List<Attribute> fields) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).exprId().equals(attribute.exprId())) {
        return i;
      }
    }
    throw new IllegalArgumentException(attribute + " is not among " + fields);
  }

  public static Expression bind(Expression expression, List<Attribute> fields) {
    return bind(expression, fields, false);
  }

  /** As if every field could be null, so that equal expressions stay equal. */
  public static Expression bindNullable(Expression expression, List<Attribute> fields) {
    return bind(expression, fields, true);
  }

  /** Whether two expressions, each over its own names for the same fields, compute the same. */
  public static boolean same(
      Expression one, List<Attribute> itsFields, Expression other, List<Attribute> otherFields) {
    return bind(one, itsFields, true).semanticEquals(bind(other, otherFields, true));
  }

  public static UnsafeProjection projection(List<Expression> bound) {
    return (UnsafeProjection) generate(UnsafeProjection$.MODULE$, bound);
  }

  /**
   * Gives each value as it was computed, in a reused row. An unsafe projection would make a null of
   * a decimal that is too long for its type.
   */
  public static MutableProjection valuesOf(List<Expression> bound) {
    MutableProjection projection = (MutableProjection) generate(MutableProjection$.MODULE$, bound);
    return projection.target(new SpecificInternalRow(typesOf(bound)));
  }

  /** The order that Spark's sort gives rows whose prefixes tie. */
  public static BaseOrdering ordering(List<SortOrder> bound) {
    return (BaseOrdering) generate(RowOrdering$.MODULE$, bound);
  }

  /** In order. The method that lists them names a {@code Seq}, but this one visits them too. */
  public static List<Expression> children(Expression node) {
    List<Expression> children = new ArrayList<>();
    node.mapChildren(
        child -> {
          children.add(child);
          return child;
        });
    return children;
  }

  /**
   * A copy that shares nothing with Spark's plan. Evaluating an expression can change it: its
   * decimal literals, its lambda variables and its caches.
   */
  public static Expression copyOf(Expression expression) {
    return (Expression) SerializationUtils.clone((Serializable) expression);
  }

  public static boolean canCopy(Expression expression) {
    try {
      copyOf(expression);
      return true;
    } catch (SerializationException failure) {
      return false;
    }
  }

  /** Spark's order of rows of these expressions' values: ascending, nulls first. */
  public static BaseOrdering ascending(List<Expression> keys) {
    return GenerateOrdering.create(typesOf(keys));
  }

  /** The factory's generic method is the one whose descriptor names no {@code Seq}. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Object generate(CodeGeneratorWithInterpretedFallback factory, List<?> bound) {
    return factory.createObject(Seqs.of(bound));
  }

  private static StructType typesOf(List<Expression> keys) {
    return new StructType(
        keys.stream()
            .map(key -> new StructField("key", key.dataType(), true, Metadata.empty()))
            .toArray(StructField[]::new));
  }

  private static Expression bind(Expression expression, List<Attribute> fields, boolean nullable) {
    return expression.transformUp(
        new AbstractPartialFunction<Expression, Expression>() {
          @Override
          public boolean isDefinedAt(Expression node) {
            return node instanceof Attribute;
          }

          @Override
          public Expression apply(Expression node) {
            int ordinal = ordinalOf((Attribute) node, fields);
            Attribute field = fields.get(ordinal);
            return new BoundReference(ordinal, field.dataType(), nullable || field.nullable());
          }
        });
  }
}
