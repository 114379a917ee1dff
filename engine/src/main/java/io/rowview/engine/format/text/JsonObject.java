package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import java.util.List;

/**
 * A struct. Every member begins with a comma, and the first comma then becomes the opening brace.
 */
final class JsonObject implements Renderer {
  private final Cell[] members;
  private final int[] starts = new int[RowSlots.MOST];
  private final int[] ofFields = new int[RowSlots.MOST];

  JsonObject(List<Cell> members) {
    this.members = members.toArray(Cell[]::new);
  }

  /** The text has the members or the elements from {@code start} on. */
  static void enclose(char opening, char closing, int start, Text out) {
    if (out.size == start) {
      out.put(opening);
    } else {
      out.bytes[start] = (byte) opening;
    }
    out.put(closing);
  }

  @Override
  public void put(Column column, int position, Text out) {
    int start = out.size;
    int fields = column.fieldsAt(position);
    for (int i = 0; i < members.length; i++) {
      Column member = column.children[i];
      members[i].put(members[i].entriesOf(member), member, fields, out);
    }
    enclose('{', '}', start, out);
  }

  @Override
  public void putAll(Column column, int[] positions, int[] rows, int count, RowSlots slots) {
    for (int i = 0; i < count; i++) {
      starts[i] = slots.ends[rows[i]];
      ofFields[rows[i]] = column.fieldsAt(positions[rows[i]]);
    }
    for (int i = 0; i < members.length; i++) {
      members[i].putAll(column.children[i], ofFields, rows, count, slots);
    }
    for (int i = 0; i < count; i++) {
      slots.text.size = slots.ends[rows[i]];
      enclose('{', '}', starts[i], slots.text);
      slots.ends[rows[i]] = slots.text.size;
    }
  }
}
