package io.rowview.plan.stage;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.read.SelectedRows;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.view.DecodedRow;
import io.rowview.engine.view.RowView;
import io.rowview.engine.view.VectorView;
import io.rowview.plan.scan.Narrowing;
import io.rowview.plan.scan.Pump;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Empties a generated stage whose rows may be {@link DecodedRow}s. Its own code runs throughout, on
 * rows in which the fields that only pass through it are null. Those are taken from the columns.
 */
final class DecodedStageReader {
  private static final Column[] NONE = {};

  private final GeneratedStage stage;
  private final ReadRequest request;
  private final SourceDecorators decorators;
  private final RowRecipe recipe;
  private final Narrowing narrowing;
  private final RowView narrow = new RowView();

  /** Those of the stage's latest input. */
  private Column[] columns = NONE;

  /** The same as the stage is shown them; none if they do not serve the recipe. */
  private Column[] narrowColumns = NONE;

  private UnaryOperator<InternalRow> shown = UnaryOperator.identity();
  private List<Shape> shapes = List.of();
  private boolean servesRecipe;
  private @Nullable DecodedRow current;

  /** Those of the rows that have been selected, and not yet written. */
  private Column[] selectedFrom = NONE;

  DecodedStageReader(
      GeneratedStage stage,
      ReadRequest request,
      SourceDecorators decorators,
      RowRecipe recipe,
      Narrowing narrowing) {
    this.stage = stage;
    this.request = request;
    this.decorators = decorators;
    this.recipe = recipe;
    this.narrowing = narrowing;
  }

  void drain(Pump pump) {
    stage.mapInput(row -> narrowed((InternalRow) row));
    request.inColumns(
        sink -> {
          SelectedRows selected =
              new SelectedRows(
                  request.row(),
                  recipe,
                  () ->
                      Arrays.stream(selectedFrom).map(VectorView::new).toArray(ColumnVector[]::new),
                  VectorLayouts.NONE,
                  request.task().budget(),
                  sink);
          try {
            pump.pushInto(row -> take(row, selected));
          } finally {
            selected.flush();
          }
          selected.close();
        });
  }

  private void take(InternalRow row, SelectedRows selected) {
    DecodedRow input = current;
    if (input == null || input.columns() != selectedFrom) {
      selected.flush();
      selectedFrom = input == null ? NONE : input.columns();
    }
    if (input == null) {
      request.write(row);
    } else {
      request.show(row);
      selected.add(row, input.position());
    }
  }

  private InternalRow narrowed(InternalRow row) {
    current = null;
    if (row instanceof DecodedRow decoded) {
      if (decoded.columns() != columns) {
        beginBatch(decoded.columns());
      }
      if (narrowColumns.length > 0) {
        current = decoded;
        return shown.apply(row);
      }
    }
    return row;
  }

  /** A file with deletes has further columns behind the scan's own. */
  private void beginFile(List<Shape> found) {
    shapes = found;
    StructType schema =
        new StructType(
            found.stream()
                .map(shape -> new StructField("field", shape.type(), true, Metadata.empty()))
                .toArray(StructField[]::new));
    servesRecipe = recipe.keepsTypes(schema, request.schema());
    if (servesRecipe) {
      shown =
          decorators.narrowing(
              schema,
              row -> narrow.at(narrowColumns, ((DecodedRow) row).position()),
              UnaryOperator.identity(),
              narrowing.lookedAt());
    }
  }

  private void beginBatch(Column[] batch) {
    columns = batch;
    List<Shape> found = Arrays.stream(batch).map(column -> column.shape).toList();
    if (!found.equals(shapes)) {
      beginFile(found);
    }
    if (!servesRecipe) {
      narrowColumns = NONE;
      return;
    }
    Column nulls = new Column(new Shape(Kind.NULL, DataTypes.NullType, true, List.of()));
    nulls.hasNulls = true;
    nulls.nulls = new byte[batch[0].size];
    Arrays.fill(nulls.nulls, (byte) 1);
    narrowColumns = new Column[batch.length];
    Arrays.setAll(narrowColumns, i -> narrowing.needed().contains(i) ? batch[i] : nulls);
  }
}
