package io.rowview.parquet;

import io.rowview.column.Column;
import io.rowview.parquet.levels.Entries;
import java.util.List;

/** A field of a Parquet schema, which writes its part of a slice of rows. */
interface Node {
  void write(Column column, Entries entries);

  /** A struct, or a variant. A null one ends its entries at {@code nullLevel}. */
  record Group(NullRule nullRule, int nullLevel, List<Node> children) implements Node {
    @Override
    public void write(Column column, Entries entries) {
      writeChildren(children, column, present(nullRule, nullLevel, column, entries));
    }
  }

  /** A list or a map. */
  record Repeated(
      NullRule nullRule, int nullLevel, int emptyLevel, int repetitionLevel, List<Node> children)
      implements Node {
    @Override
    public void write(Column column, Entries entries) {
      Entries lists = present(nullRule, nullLevel, column, entries);
      writeChildren(children, column, lists.elements(column, emptyLevel, repetitionLevel));
    }
  }

  private static Entries present(NullRule rule, int nullLevel, Column column, Entries entries) {
    return rule.heeds(column, entries) ? entries.withoutNulls(column, nullLevel) : entries;
  }

  private static void writeChildren(List<Node> children, Column column, Entries entries) {
    for (int i = 0; i < column.children.length; i++) {
      children.get(i).write(column.children[i], entries);
    }
  }
}
