package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.StoredField;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.parquet.ParquetValueReaders;
import org.apache.parquet.column.ColumnDescriptor;

/** The tree of readers with which Iceberg puts one file's rows together. */
@Serves(Patch.ICEBERG)
final class ValueReaders {
  private static final String GENERIC = "org.apache.iceberg.parquet.ParquetValueReaders$";
  private static final String SPARK = "org.apache.iceberg.spark.data.SparkParquetReaders$";
  private static final String ROW = SPARK + "InternalRowReader";
  private static final String OPTION = GENERIC + "OptionReader";
  private static final String PAIRS = GENERIC + "RepeatedKeyValueReader";
  private static final HostField FIELDS = HostField.of(GENERIC + "StructReader", "readers");
  private static final HostField PRESENT = HostField.of(OPTION, "reader");
  private static final HostField ELEMENT = HostField.of(GENERIC + "RepeatedReader", "reader");
  private static final HostField KEY = HostField.of(PAIRS, "keyReader");
  private static final HostField VALUE = HostField.of(PAIRS, "valueReader");
  private static final HostField COLUMN = HostField.of(GENERIC + "PrimitiveReader", "desc");

  /** Those that give a value as it is stored. */
  private static final Set<String> LEAVES =
      Set.of(
          GENERIC + "UnboxedReader",
          GENERIC + "IntAsLongReader",
          GENERIC + "ByteArrayReader",
          SPARK + "StringReader",
          SPARK + "IntegerDecimalReader",
          SPARK + "LongDecimalReader",
          SPARK + "BinaryDecimalReader");

  private ValueReaders() {}

  static boolean isForSpark(Object root) {
    return root.getClass().getName().equals(ROW);
  }

  /** The reader's own array. */
  static Object[] fieldsOf(Object struct) {
    return (Object[]) FIELDS.get(struct);
  }

  /** Whether a field that Iceberg goes on reading takes little room, and is as its type says. */
  static boolean mayBeLeft(Object reader, Shape shape) {
    String name = withoutOption(reader).getClass().getName();
    return shape.isPrimitive()
        || Set.of(GENERIC + "NullReader", GENERIC + "ConstantReader", SPARK + "UUIDReader")
            .contains(name);
  }

  /** Nothing if the decoder cannot do the work of this reader, and of all beneath it. */
  static Optional<StoredField> stored(Object outer, Shape shape, StoredLeaves leaves) {
    Object reader = withoutOption(outer);
    boolean optional = reader != outer;
    String name = reader.getClass().getName();
    if (LEAVES.contains(name)) {
      return leaves.add(
          (ColumnDescriptor) COLUMN.get(reader), shape, name.endsWith("IntAsLongReader"));
    }
    List<Object> readers = childrenOf(reader, shape);
    List<StoredField> children = new ArrayList<>();
    for (int i = 0; i < readers.size() && readers.size() == shape.children().size(); i++) {
      // A field that was added after the file was written.
      boolean missing =
          readers.get(i) == ParquetValueReaders.nulls() && shape.kind() == Kind.STRUCT;
      (missing
              ? Optional.of(StoredField.missing(shape.child(i)))
              : stored(readers.get(i), shape.child(i), leaves))
          .ifPresent(children::add);
    }
    return children.size() == readers.size()
            && !children.stream().allMatch(StoredField::isMissing)
            && (shape.nullable() || !optional)
        ? Optional.of(new StoredField(shape, optional, children, null))
        : Optional.empty();
  }

  private static Object withoutOption(Object reader) {
    return reader.getClass().getName().equals(OPTION) ? PRESENT.get(reader) : reader;
  }

  private static List<Object> childrenOf(Object reader, Shape shape) {
    return switch (shape.kind() + " " + reader.getClass().getName()) {
      case "STRUCT " + ROW -> List.of(fieldsOf(reader));
      case "LIST " + SPARK + "ArrayReader" -> List.of(ELEMENT.get(reader));
      case "MAP " + SPARK + "MapReader" -> List.of(KEY.get(reader), VALUE.get(reader));
      default -> List.of();
    };
  }
}
