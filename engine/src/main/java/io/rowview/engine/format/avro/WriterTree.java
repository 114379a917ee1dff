package io.rowview.engine.format.avro;

import static io.rowview.engine.format.avro.NullableWriter.NO_NULL;
import static io.rowview.engine.format.avro.NullableWriter.NO_UNION;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.StructType;

/**
 * The writers of a row, built once for a file by walking Spark's type and the Avro schema side by
 * side. Spark's own serializer must have accepted the two, so this only finds out how they pair up.
 */
public final class WriterTree {
  private static final ValueWriter NEVER =
      (column, at, out) -> {
        throw new OddValue();
      };

  private final boolean byPosition;
  private final Rebasing rebasing;
  private final List<String> obstacles = new ArrayList<>();
  final RecordWriter root;

  /** The schema is a record. Its fields match Spark's by position, or else by name. */
  public WriterTree(Shape row, Schema record, boolean byPosition, Rebasing rebasing) {
    this.byPosition = byPosition;
    this.rebasing = rebasing;
    this.root = recordOf(row, record);
  }

  /** A part of the schema that has no writer, in words. */
  public Optional<String> obstacle() {
    return obstacles.stream().findFirst();
  }

  private RecordWriter recordOf(Shape struct, Schema record) {
    List<Schema.Field> avroFields = record.getFields();
    int[] ordinals = new int[avroFields.size()];
    Arrays.fill(ordinals, RecordWriter.UNMATCHED);
    String[] names = ((StructType) struct.type()).fieldNames();
    Function<String, OptionalInt> byName = positionsIn(record);
    for (int i = 0; i < names.length; i++) {
      OptionalInt match = byPosition ? OptionalInt.of(i) : byName.apply(names[i]);
      if (match.isEmpty() || ordinals[match.getAsInt()] != RecordWriter.UNMATCHED) {
        obstacles.add("the field " + names[i] + " has no field of its own");
      } else {
        ordinals[match.getAsInt()] = i;
      }
    }
    NullableWriter[] fields = new NullableWriter[ordinals.length];
    for (int i = 0; i < fields.length; i++) {
      Schema avro = avroFields.get(i).schema();
      fields[i] =
          ordinals[i] == RecordWriter.UNMATCHED
              ? new NullableWriter(nullBranchOf(avro), NO_UNION, NEVER)
              : nullableOf(struct.child(ordinals[i]), avro, nullBranchOf(avro));
    }
    return new RecordWriter(ordinals, fields);
  }

  /** Spark has found just one field for each name, whether or not it heeds letter case. */
  private static Function<String, OptionalInt> positionsIn(Schema record) {
    Map<String, Schema.Field> inAnyCase = new HashMap<>();
    return name -> {
      Schema.Field field = record.getField(name);
      if (field == null) {
        if (inAnyCase.isEmpty()) {
          record.getFields().forEach(each -> inAnyCase.put(lowerCase(each.name()), each));
        }
        field = inAnyCase.get(lowerCase(name));
      }
      return field == null ? OptionalInt.empty() : OptionalInt.of(field.pos());
    };
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Where the type allows no null, Spark reads an element without looking for one. */
  private NullableWriter elementOf(Shape element, Schema avro) {
    return nullableOf(
        element,
        avro,
        element.nullable() || element.kind() == Kind.NULL ? nullBranchOf(avro) : NO_NULL);
  }

  private NullableWriter nullableOf(Shape shape, Schema avro, int nullBranch) {
    if (shape.kind() == Kind.NULL) {
      return new NullableWriter(
          nullBranch, NO_UNION, (column, at, out) -> NullableWriter.writeNull(nullBranch, out));
    }
    if (!avro.isUnion()) {
      return new NullableWriter(nullBranch, NO_UNION, valueOf(shape, avro));
    }
    List<Schema> types = avro.getTypes();
    int[] branches =
        IntStream.range(0, types.size())
            .filter(branch -> types.get(branch).getType() != Schema.Type.NULL)
            .toArray();
    if (branches.length > 1 && shape.kind() == Kind.STRUCT) {
      return new NullableWriter(nullBranch, NO_UNION, membersOf(shape, avro, branches));
    }
    // The only other unions that Spark takes are of int and long, and of float and double.
    int branch =
        branches.length == 1
            ? branches[0]
            : avro.getIndexNamed(shape.kind() == Kind.LONG ? "long" : "double");
    return new NullableWriter(nullBranch, branch, valueOf(shape, types.get(branch)));
  }

  /**
   * A struct stands for a union, with a field for each branch. The first one that is set counts.
   */
  private ValueWriter membersOf(Shape struct, Schema union, int[] branches) {
    NullableWriter[] members = new NullableWriter[branches.length];
    for (int i = 0; i < members.length; i++) {
      members[i] =
          new NullableWriter(
              NO_NULL, branches[i], valueOf(struct.child(i), union.getTypes().get(branches[i])));
    }
    int nullBranch = nullBranchOf(union);
    return (column, at, out) -> {
      int position = column.fieldsAt(at);
      for (int i = 0; i < members.length; i++) {
        if (!column.children[i].isNull(position)) {
          members[i].write(column.children[i], position, out);
          return;
        }
      }
      NullableWriter.writeNull(nullBranch, out);
    };
  }

  private ValueWriter valueOf(Shape shape, Schema avro) {
    return switch (shape.kind()) {
      case STRUCT -> recordOf(shape, avro);
      case LIST -> listOf(elementOf(shape.child(0), avro.getElementType()));
      case MAP -> new MapWriter(elementOf(shape.child(1), avro.getValueType()));
      default ->
          ScalarWriters.writerOf(shape, avro, rebasing)
              .orElseGet(
                  () -> {
                    obstacles.add(shape.type().simpleString());
                    return NEVER;
                  });
    };
  }

  /** All elements go into one block, and an empty block ends the list. */
  private static ValueWriter listOf(NullableWriter elements) {
    return (list, at, out) -> {
      int start = list.starts[at];
      int count = list.lengths[at];
      if (count > 0) {
        out.putNumber(count);
      }
      for (int element = start; element < start + count; element++) {
        elements.write(list.children[0], element, out);
      }
      out.putByte(0);
    };
  }

  private static int nullBranchOf(Schema avro) {
    if (avro.isUnion()) {
      return Objects.requireNonNullElse(avro.getIndexNamed("null"), NO_NULL);
    }
    return avro.getType() == Schema.Type.NULL ? NO_UNION : NO_NULL;
  }
}
