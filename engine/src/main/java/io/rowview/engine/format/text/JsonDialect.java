package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** JSON, as Spark has Jackson write it. */
public final class JsonDialect extends Dialect {
  private final Text lineSeparator;
  private final Predicate<StructField> writesNull;
  private final StockText values;
  private final Scalars scalars;

  /** The values' text is whole JSON. */
  public JsonDialect(
      String lineSeparator,
      Predicate<StructField> writesNull,
      Optional<TimePatterns> times,
      StockText values) {
    this.lineSeparator = Text.of(lineSeparator);
    this.writesNull = writesNull;
    this.values = values;
    this.scalars = new Scalars(times, new JsonQuoting(), false);
  }

  /** Spark prints a key as a Java object, whose text may depend on the kind of row that held it. */
  public static boolean hasObjectsAsKeys(Shape row) {
    return row.has(
        node ->
            node.kind() == Kind.MAP
                && (!node.child(0).children().isEmpty() || node.child(0).isBinary()));
  }

  @Override
  List<Cell> cellsOf(Shape struct, Budget budget) {
    StructField[] fields = ((StructType) struct.type()).fields();
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      String name = "," + JsonQuoting.quote(fields[i].name()) + ":";
      cells.add(
          new Cell(
              name,
              rendererOf(struct.child(i), budget),
              writesNull.test(fields[i]) ? name + "null" : "",
              budget));
    }
    return cells;
  }

  @Override
  void endRow(int start, Text out) {
    JsonObject.enclose('{', '}', start, out);
    out.put(lineSeparator);
  }

  private Renderer rendererOf(Shape shape, Budget budget) {
    return switch (shape.kind()) {
      case STRUCT -> new JsonObject(cellsOf(shape, budget));
      case LIST -> array(shape.child(0), budget);
      case MAP ->
          map(
              new Cell(",", key(shape.child(0)), "", budget),
              new Cell(":", element(shape.child(1), budget), ":null", budget));
      default -> scalars.of(shape, byStock(values, (json, out) -> out.put(json)));
    };
  }

  private Renderer element(Shape shape, Budget budget) {
    return checkingDigits(shape, rendererOf(shape, budget));
  }

  /** A key is the text of Spark's own value, so a date is its number of days. */
  private Renderer key(Shape shape) {
    Quoting quoting = scalars.quoting();
    Renderer boxed = byStock(type -> row -> row.get(0, type).toString(), quoting::put);
    return checkingDigits(shape, new Scalars(Optional.empty(), quoting, true).of(shape, boxed));
  }

  private static Renderer checkingDigits(Shape element, Renderer renderer) {
    if (element.kind() != Kind.DECIMAL) {
      return renderer;
    }
    return (column, position, out) -> {
      Decimals.checkElement(element, Scalars.valueAt(column, position));
      renderer.put(column, position, out);
    };
  }

  private Renderer array(Shape shape, Budget budget) {
    Renderer value = element(shape, budget);
    Cell element = new Cell(",", value, ",null", budget);
    return (column, position, out) -> {
      Column elements = column.children[0];
      RenderedEntries known = element.entriesOf(elements);
      int start = out.size;
      int end = column.starts[position] + column.lengths[position];
      if (known == null && !elements.hasNulls) {
        value.putElements(elements, column.starts[position], end, out);
      } else {
        for (int at = column.starts[position]; at < end; at++) {
          element.put(known, elements, at, out);
        }
      }
      JsonObject.enclose('[', ']', start, out);
    };
  }

  private static Renderer map(Cell key, Cell value) {
    return (column, position, out) -> {
      Column keys = column.children[0];
      Column values = column.children[1];
      RenderedEntries knownKeys = key.entriesOf(keys);
      RenderedEntries knownValues = value.entriesOf(values);
      int start = out.size;
      int end = column.starts[position] + column.lengths[position];
      for (int at = column.starts[position]; at < end; at++) {
        if (keys.isNull(at)) {
          throw new IllegalArgumentException("a map has a null key");
        }
        key.put(knownKeys, keys, at, out);
        value.put(knownValues, values, at, out);
      }
      JsonObject.enclose('{', '}', start, out);
    };
  }
}
