package io.rowview.engine.format.avro;

import io.rowview.engine.column.Column;

/** Encodes a row or a struct, with its fields in the order of the Avro record. */
final class RecordWriter implements ValueWriter {
  /** In place of the ordinal of an Avro field that Spark's type lacks, and that is always null. */
  static final int UNMATCHED = -1;

  private final int[] ordinals;
  private final NullableWriter[] fields;

  RecordWriter(int[] ordinals, NullableWriter[] fields) {
    this.ordinals = ordinals;
    this.fields = fields;
  }

  @Override
  public void write(Column struct, int position, BinaryOutput out) {
    writeFields(struct.children, struct.fieldsAt(position), out);
  }

  void writeFields(Column[] columns, int position, BinaryOutput out) {
    for (int i = 0; i < fields.length; i++) {
      if (ordinals[i] == UNMATCHED) {
        NullableWriter.writeNull(fields[i].nullBranch(), out);
      } else {
        fields[i].write(columns[ordinals[i]], position, out);
      }
    }
  }
}
