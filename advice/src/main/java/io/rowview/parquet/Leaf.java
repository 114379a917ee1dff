package io.rowview.parquet;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.host.StockColumn;
import io.rowview.parquet.levels.Entries;
import io.rowview.parquet.levels.LeafLevels;
import io.rowview.parquet.levels.Selection;
import io.rowview.parquet.pieces.PageCutters;
import io.rowview.parquet.values.ChunkSettings;
import io.rowview.parquet.values.Conversion;
import io.rowview.parquet.values.PageValues;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** One Parquet column. It puts its levels and values in place of those of parquet-java's writer. */
final class Leaf implements Node {
  private final ColumnDescriptor descriptor;
  private final NullRule nullRule;
  private final LeafLevels levels;
  private final PageValues values;
  private final Conversion conversion;
  private final Workspace workspace;

  private @Nullable StockColumn stock;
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

  void startChunk(StockColumn column, PageCutters cutters) {
    stock = column;
    unreportedEntries = 0;
    levels.startChunk(cutters);
    ChunkSettings.Dictionary dictionary =
        column.hasDictionary()
            ? new ChunkSettings.Dictionary(column.maxDictionaryBytes(), column::floatingTable)
            : null;
    values.startChunk(
        new ChunkSettings(
            dictionary, column.splitsStreams(), column.bloomFilter(), column::statistics, cutters));
    // Where a level can only be 0, parquet-java has a writer that writes nothing, and it stays.
    if (descriptor.getMaxRepetitionLevel() > 0) {
      column.replaceRepetitions(levels.repetitions());
    }
    if (descriptor.getMaxDefinitionLevel() > 0) {
      column.replaceDefinitions(levels.definitions());
    }
    column.replaceValues(values);
  }

  void endChunk() {
    stock = null;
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

  /** Brings parquet-java's counts for the page up to date, before it may cut the page. */
  void report(int rows) {
    StockColumn column = Objects.requireNonNull(stock);
    int pageEntries = column.addToPage(rows, unreportedEntries);
    unreportedEntries = 0;
    column.setSizeStatistics(
        levels.repetitions().histogram(pageEntries),
        levels.definitions().histogram(pageEntries),
        values.unencodedBytes());
  }
}
