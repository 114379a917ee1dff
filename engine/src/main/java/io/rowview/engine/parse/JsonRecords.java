package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Parses records of JSON whose values all have the types of the schema, and no name twice. */
public final class JsonRecords implements RecordParser {
  public static final int MOST_DEPTH = JsonScanner.MOST_DEPTH;
  public static final int LONGEST_NUMBER = 2 * Numeral.MOST_DIGITS;

  /** An array of empty objects can stand for any number of nulls. */
  private static final int MOST_POSITIONS = 1 << 19;

  private static final long MICROS_PER_SECOND = 1_000_000;

  /** How records are read. */
  public enum Rule {
    /** A record is the value of the row's one field, and not an object with its fields. */
    WRAPS_RECORD,
    /**
     * A string column takes any value, as it is written. Else it takes only those that print so.
     */
    KEEPS_SOURCE,
    /** A name that the schema lacks makes the record odd, as does a value that may hide one. */
    KNOWS_ALL_NAMES
  }

  /** One node of the schema. */
  private static final class Field {
    final Kind kind;
    final boolean takesSeconds;
    final ValueParser value;
    final Field[] children;
    final @Nullable JsonKeys keys;

    /** The number of the last record in which it was left out. */
    long absentIn;

    Field(Shape shape, ValueSettings settings) {
      kind = shape.kind();
      takesSeconds = shape.type() instanceof TimestampType;
      value = new ValueParser(shape, settings);
      children =
          shape.children().stream().map(child -> new Field(child, settings)).toArray(Field[]::new);
      keys = kind == Kind.STRUCT ? new JsonKeys((StructType) shape.type()) : null;
    }
  }

  private final JsonScanner scanner = new JsonScanner();
  private final Field root;
  private final boolean wrapsRecord;
  private final boolean keepsSource;
  private final boolean knowsAllNames;
  private long records;
  private int positions;

  public JsonRecords(Shape row, Set<Rule> rules, ValueSettings settings) {
    root = new Field(row, settings);
    wrapsRecord = rules.contains(Rule.WRAPS_RECORD);
    keepsSource = rules.contains(Rule.KEEPS_SOURCE);
    knowsAllNames = rules.contains(Rule.KNOWS_ALL_NAMES);
  }

  @Override
  public int parse(byte[] bytes, int from, int to, Column[] columns) {
    scanner.bytes = bytes;
    scanner.limit = to;
    records++;
    positions = 0;
    int at = scanner.skipSpace(from);
    if (wrapsRecord) {
      at = scanner.peek(at) == 'n' ? ODD : value(root.children[0], columns[0], at);
    } else {
      at = scanner.peek(at) == '{' ? fields(root, columns, at) : ODD;
    }
    return at != ODD && scanner.skipSpace(at) == to ? positions : ODD;
  }

  @Override
  public boolean wasPresent(int column) {
    return root.children[column].absentIn != records;
  }

  private int value(Field field, Column column, int at) {
    byte first = scanner.peek(at);
    if (first == '"') {
      return string(field.value, column, at);
    } else if (first == 'n') {
      Appends.addNull(column);
      return scanner.nullValue(at);
    }
    return switch (field.value.type) {
      case STRING -> asString(column, at);
      case BOOLEAN -> {
        Appends.addLong(column, first == 't' ? 1 : 0);
        yield scanner.booleanValue(at);
      }
      case OTHER -> nested(field, column, at);
      default -> number(field, column, at);
    };
  }

  private int string(ValueParser value, Column column, int at) {
    int end = scanner.string(at);
    if (end == ODD) {
      return ODD;
    }
    byte[] text = scanner.text;
    int from = scanner.textFrom;
    int to = scanner.textTo;
    if (value.type == ValueParser.Type.STRING) {
      Appends.addBytes(column, text, from, to);
      return end;
    }
    boolean added =
        value.type == ValueParser.Type.DECIMAL
            ? scanner.number.scan(text, from, to) == to
                && value.addNumber(scanner.number, text, to, column)
            : from < to && value.addTime(text, from, to, column);
    return added ? end : ODD;
  }

  private int number(Field field, Column column, int at) {
    int end = scanner.number(at);
    Numeral number = scanner.number;
    if (end == ODD || isMinusZero(number)) {
      return ODD;
    } else if (field.takesSeconds) {
      Appends.addLong(column, number.toLong() * MICROS_PER_SECOND);
      return number.fits(Long.SIZE) ? end : ODD;
    }
    return field.value.addNumber(number, scanner.bytes, end, column) ? end : ODD;
  }

  /** Whether Jackson keeps the sign of this whole number depends on its version. */
  private static boolean isMinusZero(Numeral number) {
    return number.negative && number.isWhole && number.digits == 0;
  }

  private int asString(Column column, int at) {
    byte first = scanner.peek(at);
    int end = scanner.skip(at, Shape.MAX_DEPTH);
    boolean isNested = first == '{' || first == '[';
    boolean printsAlike =
        first == 't'
            || first == 'f'
            || (!isNested && scanner.number.isWhole && !isMinusZero(scanner.number));
    if (end == ODD || !(keepsSource || printsAlike) || (isNested && knowsAllNames)) {
      return ODD;
    }
    Appends.addBytes(column, scanner.bytes, at, end);
    return end;
  }

  private int nested(Field field, Column column, int open) {
    if (field.kind == Kind.NULL || scanner.peek(open) != (field.kind == Kind.LIST ? '[' : '{')) {
      return ODD;
    }
    int position = Appends.openNested(column);
    if (field.kind == Kind.STRUCT) {
      return fields(field, column.children, open);
    }
    int end = elements(field, column.children, open);
    column.lengths[position] = column.children[0].size - column.starts[position];
    return end;
  }

  private int fields(Field struct, Column[] columns, int open) {
    JsonKeys keys = Objects.requireNonNull(struct.keys);
    int position = columns.length == 0 ? 0 : columns[0].size;
    int missing = columns.length;
    positions += missing;
    int at = scanner.skipSpace(open + 1);
    boolean more = scanner.peek(at) != '}';
    for (JsonKeys.Key key = keys.start; more; ) {
      key = keys.find(key, scanner, at);
      if (key == null || (at = scanner.punctuation(keys.end, ':')) == ODD) {
        return ODD;
      } else if (key.field == JsonKeys.UNREAD) {
        at = knowsAllNames ? ODD : scanner.skip(at, Shape.MAX_DEPTH);
      } else {
        Column column = columns[key.field];
        at = column.size == position ? value(struct.children[key.field], column, at) : ODD;
        missing--;
      }
      at = scanner.skipSpace(at);
      more = at == ODD || scanner.peek(at) != '}';
      if (more && (at = scanner.punctuation(at, ',')) == ODD) {
        return ODD;
      }
    }
    for (int i = 0; missing > 0; i++) {
      if (columns[i].size == position) {
        Appends.addNull(columns[i]);
        struct.children[i].absentIn = records;
        missing--;
      }
    }
    return at + 1;
  }

  /** Those of a list, or the entries of a map. Spark keeps a map's repeated keys. */
  private int elements(Field parent, Column[] columns, int open) {
    boolean isMap = parent.kind == Kind.MAP;
    char close = isMap ? '}' : ']';
    int last = columns.length - 1;
    int at = scanner.skipSpace(open + 1);
    if (scanner.peek(at) == close) {
      return at + 1;
    }
    while (at != ODD && (positions += columns.length) <= MOST_POSITIONS) {
      if (isMap) {
        if ((at = scanner.punctuation(scanner.name(at), ':')) == ODD) {
          return ODD;
        }
        Appends.addBytes(columns[0], scanner.text, scanner.textFrom, scanner.textTo);
      }
      at = value(parent.children[last], columns[last], at);
      at = scanner.skipSpace(at);
      if (at != ODD && scanner.peek(at) == close) {
        return at + 1;
      }
      at = scanner.punctuation(at, ',');
    }
    return ODD;
  }
}
