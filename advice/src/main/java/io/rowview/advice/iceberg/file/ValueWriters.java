package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.FloatCounts;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The tree of writers with which Iceberg takes one file's rows apart. The encoder does their work.
 */
@Serves(Patch.ICEBERG)
final class ValueWriters {
  private static final String ROW = LeafWriters.SPARK + "InternalRowWriter";
  private static final String OPTION = LeafWriters.GENERIC + "OptionWriter";
  private static final String PAIRS = LeafWriters.GENERIC + "RepeatedKeyValueWriter";
  private static final HostField TYPES = HostField.of(ROW, "types");
  private static final HostField FIELDS =
      HostField.of(LeafWriters.GENERIC + "StructWriter", "writers");
  private static final HostField ELEMENT =
      HostField.of(LeafWriters.GENERIC + "RepeatedWriter", "writer");
  private static final HostField KEY = HostField.of(PAIRS, "keyWriter");
  private static final HostField VALUE = HostField.of(PAIRS, "valueWriter");
  private static final HostField PRESENT = HostField.of(OPTION, "writer");
  private static final HostField LEVEL = HostField.of(OPTION, "definitionLevel");
  private static final HostField NULLS = HostField.of(OPTION, "nullValueCount");

  /** A leaf's writer, and those that count the nulls of its column and of the fields above it. */
  private record Leaf(Object writer, List<Object> options) {}

  private final Object root;
  private final MessageType schema;
  private final IdentityHashMap<Type, Leaf> leaves = new IdentityHashMap<>();

  ValueWriters(Object root, MessageType schema) {
    this.root = root;
    this.schema = schema;
  }

  /** Walks the tree, and so comes before all else. */
  Optional<Refusal> refusal() {
    if (!root.getClass().getName().equals(ROW)) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, root.getClass().getName());
    }
    if (((DataType[]) TYPES.get(root)).length != schema.getFieldCount()) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, "a column that is not stored");
    }
    StructType row = rowSchema();
    return Shape.obstacle(row)
        .or(() -> obstacleIn(root, Shape.of(row).orElseThrow(), schema, List.of()))
        .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type));
  }

  StructType rowSchema() {
    DataType[] types = (DataType[]) TYPES.get(root);
    return new StructType(
        IntStream.range(0, types.length)
            .mapToObj(
                i -> new StructField(schema.getFieldName(i), types[i], true, Metadata.empty()))
            .toArray(StructField[]::new));
  }

  /** Leaves the column's writers as its values would have. Iceberg then makes the metrics. */
  void recordFloats(ColumnDescriptor column, FloatCounts counts) {
    Leaf leaf = Objects.requireNonNull(leaves.get(schema.getType(column.getPath())));
    LeafWriters.recordFloats(leaf.writer, counts);
    leaf.options.forEach(option -> NULLS.set(option, counts.nullsOf((Integer) LEVEL.get(option))));
  }

  private Optional<String> obstacleIn(Object outer, Shape shape, Type type, List<Object> above) {
    boolean optional = outer.getClass().getName().equals(OPTION);
    Object writer = optional ? PRESENT.get(outer) : outer;
    List<Object> options =
        optional ? Stream.concat(above.stream(), Stream.of(outer)).toList() : above;
    Optional<String> obstacle = Optional.of(shape.type().simpleString());
    if (optional != type.isRepetition(Type.Repetition.OPTIONAL)) {
      return obstacle;
    }
    if (type.isPrimitive()) {
      leaves.put(type, new Leaf(writer, options));
      return LeafWriters.isKnown(writer, shape, type.asPrimitiveType())
          ? Optional.empty()
          : obstacle;
    }
    List<Object> children = childrenOf(writer, shape);
    if (children.isEmpty() || children.size() != shape.children().size()) {
      return obstacle;
    }
    GroupType holder =
        shape.hasElements() ? type.asGroupType().getType(0).asGroupType() : type.asGroupType();
    List<String> obstacles = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      obstacleIn(children.get(i), shape.child(i), holder.getType(i), options)
          .ifPresent(obstacles::add);
    }
    return obstacles.stream().findFirst();
  }

  /** None unless it is Iceberg's usual writer for such a value. */
  private static List<Object> childrenOf(Object writer, Shape shape) {
    return switch (shape.kind() + " " + writer.getClass().getName()) {
      case "STRUCT " + ROW -> List.of((Object[]) FIELDS.get(writer));
      case "LIST " + LeafWriters.SPARK + "ArrayDataWriter" -> List.of(ELEMENT.get(writer));
      case "MAP " + LeafWriters.SPARK + "MapDataWriter" ->
          List.of(KEY.get(writer), VALUE.get(writer));
      default -> List.of();
    };
  }
}
