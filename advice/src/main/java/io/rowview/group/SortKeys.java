package io.rowview.group;

import io.rowview.column.Kind;
import io.rowview.column.Shape;
import io.rowview.host.Expressions;
import io.rowview.host.Seqs;
import io.rowview.host.StockSorter;
import io.rowview.host.WriteJob;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The keys of a sort that only brings each file's rows together.
 *
 * @param bound the key expressions, over an input row
 * @param rotatesOnNull whether Spark's radix sort would meet a key that may be null
 */
public record SortKeys(List<Expression> bound, boolean rotatesOnNull) {
  /** Spark leaves constant keys out of the sort, wherever they stand. */
  public static Optional<Refusal> refusal(SortExec sort, WriteJob job) {
    List<Attribute> fields = Seqs.get(sort, "output", Attribute.class);
    Iterator<Expression> fileKeys = job.fileKeys().iterator();
    for (SortOrder key : Seqs.get(sort, "sortOrder", SortOrder.class)) {
      boolean found = false;
      while (!found && fileKeys.hasNext()) {
        found = Expressions.same(key.child(), fields, fileKeys.next(), job.columns());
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

  public static SortKeys of(SortExec sort) {
    List<Attribute> fields = Seqs.get(sort, "output", Attribute.class);
    List<Expression> bound =
        Seqs.get(sort, "sortOrder", SortOrder.class).stream()
            .map(key -> Expressions.bind(key.child(), fields))
            .toList();
    return new SortKeys(bound, StockSorter.usesRadix(sort) && bound.get(0).nullable());
  }

  /** The two zeros sort as equal, and so do strings that differ under a collation. */
  private static boolean isEqualByBytes(DataType type) {
    return switch (Shape.kind(type).orElse(Kind.NULL)) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, DECIMAL, WIDE_DECIMAL -> true;
      case BYTES -> type.equals(DataTypes.StringType) || type.equals(DataTypes.BinaryType);
      default -> false;
    };
  }
}
