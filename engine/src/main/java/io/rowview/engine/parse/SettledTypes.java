package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Tells which records cannot change the types that Spark has inferred so far, so that its inference
 * need not see them. Those are the records that parse cleanly with these very types.
 */
public final class SettledTypes {
  /** Once more records than this, and most of all, have been odd, the rest are left to Spark. */
  private static final int PATIENCE = 64;

  private final Task task;
  private final Function<Shape, RecordParser> parsers;
  private final UnaryOperator<DataType> leaves;
  private final int longestRecord;
  private StructType types = new StructType();
  private boolean isStale = true;
  private @Nullable RecordParser parser;
  private Column[] columns = {};
  private long settled;
  private long odd;

  /**
   * Knows no type yet.
   *
   * @param leaves gives void for a type that a value may change although it parses as one
   */
  public SettledTypes(
      Task task, Function<Shape, RecordParser> parsers, UnaryOperator<DataType> leaves) {
    this.task = task;
    this.parsers = parsers;
    this.leaves = leaves;
    longestRecord = ParsedColumns.longestRecordIn(task.budget());
  }

  public StructType types() {
    return types;
  }

  public boolean hasGivenUp() {
    return odd > PATIENCE && odd > settled;
  }

  public boolean isSettled(int length, Supplier<byte[]> record) {
    if (parser == null || isStale || hasGivenUp() || length > longestRecord) {
      return false;
    }
    byte[] bytes = record.get();
    boolean clean = parser.parse(bytes, 0, bytes.length, columns) != RecordParser.ODD;
    for (Column column : columns) {
      column.clear();
    }
    if (clean && settled++ == 0) {
      task.used(Patch.PARSE);
    }
    return clean;
  }

  /** A parser is made only once a record has changed nothing, since early ones change much. */
  public void sparkHasInferred(StructType latest) {
    if (!latest.equals(types)) {
      types = latest;
      isStale = true;
    } else if (isStale) {
      isStale = false;
      Optional<Shape> row = Shape.of((StructType) narrowed(types));
      parser = row.map(parsers).orElse(null);
      columns = row.map(shape -> new Column(shape).children).orElse(columns);
    } else {
      odd++;
      task.counters().fellBack(Patch.PARSE, 1);
    }
  }

  /** A struct with a name twice gets no field, so that every object with one is odd. */
  private DataType narrowed(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(narrowed(array.elementType()), true);
    }
    if (!(type instanceof StructType struct)) {
      return leaves.apply(type);
    }
    String[] names = struct.fieldNames();
    return Arrays.stream(names).distinct().count() < names.length
        ? new StructType()
        : new StructType(
            Arrays.stream(struct.fields())
                .map(
                    field ->
                        DataTypes.createStructField(field.name(), narrowed(field.dataType()), true))
                .toArray(StructField[]::new));
  }
}
