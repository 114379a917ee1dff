package io.rowview.plan.projection;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.splice.Splice;
import io.rowview.engine.splice.SpliceWatcher;
import io.rowview.engine.splice.SplicedField;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a projection that only chooses fields and adds literals. After its first rows, it
 * splices the fields that come from unsafe rows into the writer of Spark's own projection. A second
 * projection of Spark's makes an unsafe row of the other fields, which are spliced from there.
 */
public final class SplicedProjection extends UnsafeProjection {
  /** Spark takes about a millisecond to generate the second projection. */
  private static final int ROWS_BY_SPARK = 4000;

  /** So many of the other fields cost as much as one more splice, since they are copied twice. */
  private static final int OTHERS_PER_SPLICE = 4;

  /** The row that a field comes from. An input that joins no two rows counts as the left one. */
  private enum Side {
    LEFT,
    RIGHT,
    OTHERS
  }

  private record Step(Side side, Splice splice) {}

  private final UnsafeProjection stock;
  private final List<Expression> fields;
  private final List<Attribute> attributes;
  private final Task task;
  private final @Nullable SpliceWatcher watcher;
  private final LongConsumer fallbacks;
  private int rowsBySpark = ROWS_BY_SPARK;
  private @Nullable UnsafeRowWriter writer;
  private @Nullable UnsafeProjection others;
  private Step[] steps = {};

  /** The rows that have been spliced, less those that could not be. */
  private long lead;

  private int leftWidth;
  private boolean hasNullable;

  /** The fields must be {@linkplain #serves served}. */
  public SplicedProjection(
      UnsafeProjection stock,
      List<Expression> fields,
      List<Attribute> input,
      Task task,
      Optional<SpliceWatcher> watcher) {
    this.stock = stock;
    this.fields = fields;
    this.attributes = input;
    this.task = task;
    this.watcher = watcher.orElse(null);
    this.fallbacks = task.counters().fallbacksOf(Patch.SPLICE);
  }

  /** False for a projection that computes, or copies little. */
  public static boolean serves(List<Expression> named) {
    List<SplicedField> read = new ArrayList<>();
    for (Expression each : named) {
      Expression field = bare(each);
      boolean isRead = field instanceof AttributeReference || field instanceof BoundReference;
      Optional<SplicedField> spliced =
          isRead || field instanceof Literal
              ? SplicedField.of(field.dataType(), 0, true)
              : Optional.empty();
      if (spliced.isEmpty()) {
        return false;
      }
      spliced.filter(unused -> isRead).ifPresent(read::add);
    }
    return SplicedField.areWorthSplicing(read, 1);
  }

  List<Attribute> input() {
    return attributes;
  }

  boolean copiesItsInput() {
    return fields.equals(attributes)
        && attributes.stream().map(Attribute::exprId).distinct().count() == attributes.size();
  }

  @Override
  public void initialize(int partition) {
    stock.initialize(partition);
  }

  @Override
  public UnsafeRow apply(InternalRow input) {
    UnsafeRowWriter shared = writer;
    if (shared == null) {
      UnsafeRow row = stock.apply(input);
      if (rowsBySpark > 0 && --rowsBySpark == 0) {
        plan(input, row);
      }
      return row;
    }
    shared.reset();
    if (hasNullable) {
      shared.zeroOutNullBytes();
    }
    tell(shared, SpliceWatcher.BEGUN);
    if (!splice(shared, input)) {
      fallbacks.accept(1);
      // As on the missing side of an outer join. Each try is work that stock does not do.
      writer = --lead < -ROWS_BY_SPARK ? null : shared;
      return stock.apply(input);
    }
    lead++;
    if (watcher != null) {
      tell(shared, SpliceWatcher.SPLICED);
      stock.apply(input);
      tell(shared, SpliceWatcher.WRITTEN_BY_SPARK);
    }
    return shared.getRow();
  }

  private boolean splice(UnsafeRowWriter shared, InternalRow input) {
    InternalRow left = leftOf(input);
    InternalRow right = rightOf(input);
    if (left.numFields() != leftWidth) {
      return false;
    }
    InternalRow rest = others == null ? input : others.apply(input);
    for (Step step : steps) {
      if (!step.splice.test(
          shared, step.side == Side.LEFT ? left : step.side == Side.RIGHT ? right : rest)) {
        return false;
      }
    }
    return true;
  }

  private void plan(InternalRow input, UnsafeRow built) {
    leftWidth = leftOf(input).numFields();
    List<Side> sides = new ArrayList<>();
    List<SplicedField> spliced = new ArrayList<>();
    List<SplicedField> riding = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression named : fields) {
      Expression field = bound(bare(named));
      hasNullable |= field.nullable();
      Side side = sideOf(field, input);
      int source =
          side == Side.OTHERS
              ? rest.size()
              : ((BoundReference) field).ordinal() - (side == Side.LEFT ? 0 : leftWidth);
      SplicedField moved =
          SplicedField.of(field.dataType(), source, field.nullable()).orElseThrow();
      sides.add(side);
      spliced.add(moved);
      if (side == Side.OTHERS) {
        rest.add(field);
      } else {
        riding.add(moved);
      }
    }
    List<Step> planned = new ArrayList<>();
    for (int from = 0, to = 1; from < sides.size(); from = to++) {
      while (to < sides.size() && sides.get(to) == sides.get(from)) {
        to++;
      }
      planned.add(
          new Step(sides.get(from), Splice.of(spliced.subList(from, to), from, sides.size())));
    }
    boolean pays =
        SplicedField.areWorthSplicing(riding, planned.size() + rest.size() / OTHERS_PER_SPLICE);
    writer = pays ? writerOf(built) : null;
    if (writer != null) {
      steps = planned.toArray(Step[]::new);
      others = rest.isEmpty() ? null : Expressions.projection(rest);
      task.used(Patch.SPLICE);
    }
  }

  /** As in Spark, the type is the reference's, and its nulls are the input's. */
  private Expression bound(Expression field) {
    if (!(field instanceof Attribute reference)) {
      return field;
    }
    int ordinal = Expressions.ordinalOf(reference, attributes);
    return new BoundReference(ordinal, reference.dataType(), attributes.get(ordinal).nullable());
  }

  private Side sideOf(Expression field, InternalRow input) {
    if (!(field instanceof BoundReference reference)) {
      return Side.OTHERS;
    }
    boolean isLeft = reference.ordinal() < leftWidth;
    return !((isLeft ? leftOf(input) : rightOf(input)) instanceof UnsafeRow)
        ? Side.OTHERS
        : isLeft ? Side.LEFT : Side.RIGHT;
  }

  /** So there is one row and one buffer, as in stock. */
  private @Nullable UnsafeRowWriter writerOf(UnsafeRow built) {
    return DynamicMembers.valuesOf(stock, UnsafeRowWriter.class)
        .filter(found -> DynamicMembers.field(found, "row").filter(row -> row == built).isPresent())
        .findFirst()
        .orElse(null);
  }

  private void tell(UnsafeRowWriter shared, int step) {
    if (watcher != null) {
      watcher.accept(shared, step);
    }
  }

  private static Expression bare(Expression field) {
    return field instanceof Alias alias ? alias.child() : field;
  }

  private static InternalRow leftOf(InternalRow input) {
    return input.getClass() == JoinedRow.class ? ((JoinedRow) input).getLeft() : input;
  }

  private static InternalRow rightOf(InternalRow input) {
    return input.getClass() == JoinedRow.class ? ((JoinedRow) input).getRight() : input;
  }
}
