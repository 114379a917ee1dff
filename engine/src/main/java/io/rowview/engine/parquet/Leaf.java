package io.rowview.engine.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.parquet.levels.Entries;
import io.rowview.engine.parquet.levels.LeafLevels;
import io.rowview.engine.parquet.levels.Selection;
import io.rowview.engine.parquet.values.ChunkSettings;
import io.rowview.engine.parquet.values.Conversion;
import io.rowview.engine.parquet.values.PageValues;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.Type.Repetition;

/** The levels and values of one Parquet column. */
final class Leaf implements Node {
  private final ColumnDescriptor descriptor;
  private final NullRule nullRule;
  private final LeafLevels levels;
  private final PageValues values;
  private final Conversion conversion;
  private final Workspace workspace;

  private int unreportedEntries;

  Leaf(
      ColumnDescriptor descriptor,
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
            budget);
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
    levels.startChunk(settings.cutters());
    values.startChunk(settings);
  }

  void endChunk() {
    values.endChunk();
  }

  @Override
  public void check(Column column, int position) {
    if (nullRule.admits(column, position) && column.shape.kind().isFixed()) {
      Column dictionary = column.dictionary;
      conversion.apply(
          dictionary == null ? column.values[position] : dictionary.values[column.ids[position]]);
    }
  }

  @Override
  public void write(Column column, Entries entries) {
    Selection selection = workspace.selection;
    boolean heedNulls = nullRule.heeds(column, entries);
    int count = levels.write(entries, column, heedNulls, selection);
    values.add(column, selection, count);
    unreportedEntries += count;
  }

  int unencodedLevels() {
    return levels.unencoded();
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
