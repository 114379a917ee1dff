package io.rowview.plan.exchange;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.shuffle.HashIds;
import io.rowview.engine.shuffle.PartitionIds;
import io.rowview.engine.shuffle.RangeIds;
import io.rowview.engine.shuffle.RememberedIds;
import io.rowview.engine.sort.SortKeys;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;

/** How the plan has an exchange deal out rows with these fields. */
@Serves(Patch.SHUFFLE)
record Dealing(Partitioning partitioning, Partitioner partitioner, List<Attribute> fields) {
  private static final HostField KEYS = HostField.of(HashPartitioning.class, "expressions");
  private static final HostField ORDER = HostField.of(RangePartitioning.class, "ordering");
  private static final HostField BOUNDS = HostField.of(RangePartitioner.class, "rangeBounds");

  PartitionIds quickIds(Predicate<Class<?>> knownIceberg) {
    if (partitioning.getClass() == HashPartitioning.class) {
      List<Expression> keys = bound(KEYS, Expression.class);
      return onlyInputOf(keys, knownIceberg)
          .map(field -> RememberedIds.of(field, fields.size()))
          .orElseGet(() -> HashIds.of(keys, fields.size(), partitioner.numPartitions()));
    }
    if (partitioning.getClass() == RangePartitioning.class) {
      List<UnsafeRow> bounds =
          Arrays.stream((Object[]) BOUNDS.get(partitioner)).map(UnsafeRow.class::cast).toList();
      return RangeIds.of(bound(ORDER, SortOrder.class), fields.size(), bounds);
    }
    return partitioning instanceof SinglePartition$ ? PartitionIds.SINGLE : PartitionIds.NONE;
  }

  /** The one field from which these keys are computed, if the same value always gives the same. */
  private static Optional<Expression> onlyInputOf(
      List<Expression> keys, Predicate<Class<?>> knownIceberg) {
    Set<Expression> inputs = new HashSet<>();
    Deque<Expression> nodes = new ArrayDeque<>(keys);
    while (!nodes.isEmpty()) {
      Expression node = nodes.pop();
      if (!SortKeys.isPure(node, knownIceberg)) {
        return Optional.empty();
      }
      if (node instanceof BoundReference) {
        inputs.add(node);
      }
      nodes.addAll(Expressions.children(node));
    }
    return inputs.size() == 1 && !inputs.containsAll(keys)
        ? inputs.stream().findFirst()
        : Optional.empty();
  }

  private <T> List<T> bound(HostField expressions, Class<T> type) {
    return Seqs.toList(expressions.get(partitioning), Expression.class).stream()
        .map(key -> type.cast(Expressions.bind(key, fields)))
        .toList();
  }
}
