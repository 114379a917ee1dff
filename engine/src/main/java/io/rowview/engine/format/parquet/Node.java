package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.Entries;
import java.util.List;

/** A field of a Parquet schema, which writes its part of a slice of rows. */
interface Node {
  void write(Column column, Entries entries);

  /** Throws the first error that stock would meet in this value, and writes nothing. */
  void check(Column column, int position);

  /**
   * Writes positions {@code from} up to {@code to} of sibling fields. Columns are written one after
   * another and stock writes rows, so after a failure the values are gone through in stock's order.
   */
  static void writeAll(List<Node> nodes, Column[] columns, Entries entries, int from, int to) {
    try {
      writeChildren(nodes, columns, entries);
    } catch (RuntimeException someError) {
      checkAll(nodes, columns, from, to);
      throw someError;
    }
  }

  /** A struct, or a variant. A null one ends its entries at {@code nullLevel}. */
  record Group(NullRule nullRule, int nullLevel, List<Node> children) implements Node {
    private static final int MANY_FIELDS = 8;

    @Override
    public void write(Column column, Entries entries) {
      Entries fields = present(nullRule, nullLevel, column, entries).fields(column);
      if (children.size() >= MANY_FIELDS) {
        fields.listIfMostHaveEnded();
      }
      writeChildren(children, column.children, fields);
    }

    @Override
    public void check(Column column, int position) {
      if (nullRule.admits(column, position)) {
        int fields = column.fieldsAt(position);
        checkAll(children, column.children, fields, fields + 1);
      }
    }
  }

  /** A list or a map. */
  record Repeated(
      NullRule nullRule, int nullLevel, int emptyLevel, int repetitionLevel, List<Node> children)
      implements Node {
    @Override
    public void write(Column column, Entries entries) {
      Entries lists = present(nullRule, nullLevel, column, entries);
      writeChildren(children, column.children, lists.elements(column, emptyLevel, repetitionLevel));
    }

    @Override
    public void check(Column column, int position) {
      if (nullRule.admits(column, position)) {
        int start = column.starts[position];
        checkAll(children, column.children, start, start + column.lengths[position]);
      }
    }
  }

  private static Entries present(NullRule rule, int nullLevel, Column column, Entries entries) {
    return rule.heeds(column, entries) ? entries.withoutNulls(column, nullLevel) : entries;
  }

  private static void writeChildren(List<Node> nodes, Column[] columns, Entries entries) {
    for (int i = 0; i < columns.length; i++) {
      nodes.get(i).write(columns[i], entries);
    }
  }

  private static void checkAll(List<Node> nodes, Column[] columns, int from, int to) {
    for (int position = from; position < to; position++) {
      for (int i = 0; i < columns.length; i++) {
        nodes.get(i).check(columns[i], position);
      }
    }
  }
}
