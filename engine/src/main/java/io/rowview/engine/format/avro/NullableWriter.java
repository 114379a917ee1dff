package io.rowview.engine.format.avro;

import io.rowview.engine.column.Column;

/**
 * Encodes a field, an element or a map's value. In a union, the number of the branch comes first.
 *
 * @param nullBranch {@link #NO_UNION} if the type itself is null, and {@link #NO_NULL} if the type
 *     has no null
 * @param valueBranch {@link #NO_UNION} also where the value chooses its branch
 */
record NullableWriter(int nullBranch, int valueBranch, ValueWriter values) {
  static final int NO_UNION = -1;
  static final int NO_NULL = -2;

  void write(Column column, int position, BinaryOutput out) {
    if (column.isNull(position)) {
      writeNull(nullBranch, out);
      return;
    }
    if (valueBranch != NO_UNION) {
      out.putNumber(valueBranch);
    }
    Column dictionary = column.dictionary;
    values.write(
        dictionary == null ? column : dictionary,
        dictionary == null ? position : column.ids[position],
        out);
  }

  static void writeNull(int branch, BinaryOutput out) {
    if (branch == NO_NULL) {
      throw new OddValue();
    }
    if (branch != NO_UNION) {
      out.putNumber(branch);
    }
  }
}
