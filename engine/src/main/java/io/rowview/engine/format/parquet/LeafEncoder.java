package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.Entries;
import io.rowview.engine.format.parquet.levels.LeafLevels;
import io.rowview.engine.format.parquet.levels.PresentValues;
import io.rowview.engine.format.parquet.values.ChunkSettings;
import io.rowview.engine.format.parquet.values.Conversion;
import io.rowview.engine.format.parquet.values.PageValues;
import io.rowview.engine.memory.Budget;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** The levels and values of one Parquet column. */
final class LeafEncoder implements Node {
  private final ColumnDescriptor descriptor;
  private final NullRule nullRule;
  private final LeafLevels levels;
  private final PageValues values;
  private final Conversion conversion;
  private final Workspace workspace;

  private final @Nullable FloatCounts floats;
  private int unreportedEntries;

  LeafEncoder(
      ColumnDescriptor descriptor,
      ValueRules rules,
      NullRule nullRule,
      PageValues values,
      Conversion conversion,
      Workspace workspace,
      Budget budget) {
    this.descriptor = descriptor;
    this.nullRule = nullRule;
    this.values = values;
    this.conversion = conversion;
    this.workspace = workspace;
    int definition = descriptor.getMaxDefinitionLevel();
    boolean required = descriptor.getPrimitiveType().isRepetition(Repetition.REQUIRED);
    this.levels =
        new LeafLevels(
            descriptor.getMaxRepetitionLevel(),
            definition,
            required ? definition : definition - 1,
            rules.holdsNullsBack(),
            budget);
    PrimitiveTypeName type = descriptor.getPrimitiveType().getPrimitiveTypeName();
    boolean single = type == PrimitiveTypeName.FLOAT;
    this.floats =
        rules.countsFloats() && (single || type == PrimitiveTypeName.DOUBLE)
            ? new FloatCounts(single, definition)
            : null;
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  LeafLevels levels() {
    return levels;
  }

  PageValues values() {
    return values;
  }

  void startChunk(ChunkSettings settings) {
    unreportedEntries = 0;
    levels.startChunk(settings.cutters(), settings.versionTwo() == null);
    values.startChunk(settings);
  }

  void endChunk() {
    values.endChunk();
  }

  @Override
  public void check(Column column, int position) {
    if (nullRule.admits(column, position)) {
      Column holder = column.dictionary == null ? column : column.dictionary;
      int at = holder == column ? position : column.ids[position];
      if (column.shape.kind().isFixed()) {
        conversion.apply(holder.values[at]);
      }
      values.check(holder, at);
    }
  }

  @Override
  public void write(Column column, Entries entries) {
    PresentValues selection = workspace.selection;
    boolean heedNulls = nullRule.heeds(column, entries);
    int count = levels.write(entries, column, heedNulls, selection);
    values.add(column, selection, count);
    unreportedEntries += count;
    if (floats != null) {
      floats.add(column, selection, count);
    }
  }

  /** Hands over what has been counted of the file, and begins anew for the next. */
  void endFile(StockWriter writer) {
    if (floats != null) {
      writer.recordFloats(descriptor, floats);
      floats.clear();
    }
  }

  int heldLevelBytes() {
    return levels.heldBytes();
  }

  void releaseHeldNulls() {
    levels.releaseHeldNulls();
  }

  /** The entries that have been written since the last call. */
  int takeNewEntries() {
    int entries = unreportedEntries;
    unreportedEntries = 0;
    return entries;
  }
}
