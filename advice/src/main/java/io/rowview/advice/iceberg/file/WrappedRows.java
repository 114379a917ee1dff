package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.view.PrunedRow;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds what lies beneath the wrappers in which a task's rows reach Iceberg's files, since only an
 * unsafe row or a view is read in bulk.
 */
@Serves(Patch.PARQUET)
final class WrappedRows implements UnaryOperator<InternalRow> {
  private static final HostField LEFT = HostField.of(JoinedRow.class, "row1");
  private static final HostField PROJECTED = HostField.of(ProjectingInternalRow.class, "row");
  private static final HostField ORDINALS =
      HostField.of(ProjectingInternalRow.class, "colOrdinals");

  private final StructField[] fields;
  private final BooleanSupplier knowsProjections;
  private @Nullable Boolean readsBeneath;
  private @Nullable InternalRow projection;
  private @Nullable PrunedRow pruned;

  /** The supplier is asked once, when the first projection comes. */
  WrappedRows(Shape row, BooleanSupplier knowsProjections) {
    this.knowsProjections = knowsProjections;
    this.fields = ((StructType) row.type()).fields();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A projection is one object, which Spark moves.
  public InternalRow apply(InternalRow given) {
    // In a table of format 3, Iceberg appends lineage fields even to a row that has them.
    InternalRow row =
        given.getClass() == JoinedRow.class
                && LEFT.get(given) instanceof InternalRow left
                && left.numFields() == fields.length
            ? left
            : given;
    if (hasProjection(row) && !readsBeneath()) {
      return valuesOf(row);
    }
    // A row-level operation writes some fields of each row.
    if (row.getClass() != ProjectingInternalRow.class
        || row.numFields() != fields.length
        || !(PROJECTED.get(row) instanceof UnsafeRow whole)) {
      return row;
    }
    if (pruned == null
        || row != projection
        || whole.numFields() != pruned.wholeShape().children().size()) {
      projection = row;
      pruned = viewLike(row, whole.numFields());
    }
    return pruned.of(whole);
  }

  private static boolean hasProjection(InternalRow row) {
    return row instanceof ProjectingInternalRow
        || (row.getClass() == JoinedRow.class && LEFT.get(row) instanceof ProjectingInternalRow);
  }

  /** Iceberg's writer calls this getter, and the encoder would call the typed ones. */
  private InternalRow valuesOf(InternalRow row) {
    Object[] values = new Object[fields.length];
    Arrays.setAll(values, i -> row.get(i, fields[i].dataType()));
    return new GenericInternalRow(values);
  }

  private boolean readsBeneath() {
    if (readsBeneath == null) {
      readsBeneath = knowsProjections.getAsBoolean();
    }
    return readsBeneath;
  }

  /** The types of the other fields are not known, and do not matter. */
  private PrunedRow viewLike(InternalRow row, int wholeFields) {
    int[] ordinals =
        Seqs.toList(ORDINALS.get(row), Integer.class).stream()
            .mapToInt(Integer::intValue)
            .toArray();
    StructField[] whole = new StructField[wholeFields];
    Arrays.fill(whole, new StructField("other", DataTypes.NullType, true, Metadata.empty()));
    for (int i = 0; i < ordinals.length; i++) {
      whole[ordinals[i]] = fields[i];
    }
    return new PrunedRow(Shape.of(new StructType(whole)).orElseThrow(), ordinals);
  }
}
