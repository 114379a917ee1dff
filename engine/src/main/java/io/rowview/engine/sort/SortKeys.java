package io.rowview.engine.sort;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.source.Sort;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NonSQLExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Function1;

/** Which sorts can be replaced, and by what. */
public final class SortKeys {
  private SortKeys() {}

  /**
   * Why the {@link Grouper} cannot stand in for a sort. Spark leaves constant keys out of the sort,
   * wherever they stand.
   */
  public static Optional<Refusal> refusalOfGroups(
      Sort sort, List<Expression> groupKeys, List<Attribute> theirFields) {
    List<Attribute> fields = sort.fields();
    Iterator<Expression> wanted = groupKeys.iterator();
    for (SortOrder key : sort.order()) {
      boolean found = false;
      while (!found && wanted.hasNext()) {
        found = Expressions.same(key.child(), fields, wanted.next(), theirFields);
      }
      if (!found || !key.isAscending() || key.nullOrdering() != NullsFirst$.MODULE$) {
        return Refusal.of(
            Reason.OTHER_SORT_KEYS, "the sort is not on the partition columns and bucket id alone");
      }
      if (!isEqualByBytes(key.dataType())) {
        return Refusal.of(Reason.KEY_TYPE, key.dataType().simpleString());
      }
    }
    return Optional.empty();
  }

  /**
   * Why the {@link Sorter} cannot stand in for a sort. Spark computes the first key of every row,
   * but a later one only to break a tie, so a later one must be unable to fail.
   */
  public static Optional<Refusal> refusalOfOrder(Sort sort, List<Expression> safeKeys) {
    boolean first = true;
    for (SortOrder key : sort.order()) {
      Kind kind = Shape.kind(key.dataType()).orElse(Kind.NULL);
      if (kind != Kind.FLOAT && kind != Kind.DOUBLE && !isEqualByBytes(key.dataType())) {
        return Refusal.of(Reason.KEY_TYPE, key.dataType().simpleString());
      }
      Expression bound = Expressions.bindNullable(key.child(), sort.fields());
      boolean computable =
          cannotFail(bound)
              || safeKeys.stream().anyMatch(bound::semanticEquals)
              || (first && isBuiltIn(bound) && Expressions.canCopy(bound));
      if (!computable || !DecimalKeys.isSortedByValue(bound, first)) {
        return Refusal.of(Reason.OTHER_SORT_KEYS, "a key is computed by " + bound.prettyName());
      }
      first = false;
    }
    return Shape.obstacle(sort.schema()).map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type));
  }

  /**
   * Why Spark's comparator must be given the very pairs of rows that Spark's sort would give it. It
   * computes the keys anew each time, and the first one has been computed for every row by then.
   */
  public static Optional<Refusal> refusalOfTies(Sort sort) {
    boolean first = true;
    for (SortOrder key : sort.order()) {
      Expression bound = Expressions.bindNullable(key.child(), sort.fields());
      boolean mayFail = bound.exists(node -> !(onlyReads(node) || onlyNormalizes(node)));
      if (mayFail && !(first && isBuiltIn(bound))) {
        return Refusal.of(Reason.OTHER_SORT_KEYS, "a key is computed by " + bound.prettyName());
      }
      first = false;
    }
    return Optional.empty();
  }

  /** Only in a known Iceberg is a transform sure to have no state, and not to fail. */
  public static Optional<Refusal> refusalOfCalls(Sort sort, Predicate<Class<?>> knownIceberg) {
    Function1<Expression, Object> unknown =
        node ->
            node instanceof StaticInvoke call
                && call.staticObject().getName().startsWith("org.apache.iceberg.")
                && !knownIceberg.test(call.staticObject());
    return sort.order().stream().anyMatch(key -> key.exists(unknown))
        ? Refusal.of(Reason.UNKNOWN_BUILD, "a key is computed by an Iceberg that is not known")
        : Optional.empty();
  }

  /** Whether this node of a key gives the same for the same input, and counts no calls. */
  public static boolean isPure(Expression node, Predicate<Class<?>> knownIceberg) {
    return node instanceof StaticInvoke call
        ? isPartitionTransform(call) && knownIceberg.test(call.staticObject())
        : node.deterministic() && isSparksOwn(node);
  }

  private static boolean isBuiltIn(Expression key) {
    return key.deterministic() && !key.exists(node -> !isSparksOwn(node));
  }

  /** Users' code could tell how often it is called. */
  private static boolean isSparksOwn(Expression node) {
    return !(node instanceof NonSQLExpression)
        && !(node instanceof UserDefinedExpression)
        && node.getClass().getPackage().equals(Expression.class.getPackage());
  }

  private static boolean cannotFail(Expression key) {
    return !key.exists(node -> !(onlyReads(node) || isPartitionTransform(node)));
  }

  private static boolean onlyReads(Expression node) {
    return node instanceof BoundReference
        || node instanceof Literal
        || node instanceof GetStructField;
  }

  /** What Spark puts into the keys of a join on <=>, and around floats that a join compares. */
  private static boolean onlyNormalizes(Expression node) {
    return node instanceof Coalesce
        || node instanceof IsNull
        || node instanceof KnownFloatingPointNormalized
        || node instanceof NormalizeNaNAndZero;
  }

  /** Iceberg's transforms are static methods, which fail only on a width that is not positive. */
  static boolean isPartitionTransform(Expression node) {
    if (!(node instanceof StaticInvoke call)
        || !call.staticObject().getName().startsWith("org.apache.iceberg.spark.functions.")) {
      return false;
    }
    List<Expression> arguments = Expressions.children(call);
    return arguments.size() == 1
        || (arguments.size() == 2
            && arguments.get(0) instanceof Literal literal
            && literal.value() instanceof Integer width
            && width > 0);
  }

  /**
   * The two zeros sort as equal, and so do strings that differ under a collation, and some decimals
   * with a negative scale.
   */
  private static boolean isEqualByBytes(DataType type) {
    return switch (Shape.kind(type).orElse(Kind.NULL)) {
      case BOOLEAN, BYTE, SHORT, INT, LONG -> true;
      case DECIMAL, WIDE_DECIMAL -> !DecimalKeys.hasNegativeScale(type);
      case BYTES -> type.equals(DataTypes.StringType) || type.equals(DataTypes.BinaryType);
      default -> false;
    };
  }
}
