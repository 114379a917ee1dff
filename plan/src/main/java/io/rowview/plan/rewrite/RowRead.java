package io.rowview.plan.rewrite;

import io.rowview.engine.splice.SplicedField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Spark's statements that read a field of a row into a variable.
 *
 * @param read the tokens that follow the row's name
 * @param flag the variable that says whether the field is null, if the row is asked
 */
record RowRead(
    Code.Range range, String row, DataType type, List<String> read, Optional<String> flag) {
  /** One type for each getter: all that share a getter have the same bytes in a row. */
  private static final Map<String, DataType> TYPES =
      Map.ofEntries(
          Map.entry("getBoolean", DataTypes.BooleanType),
          Map.entry("getByte", DataTypes.ByteType),
          Map.entry("getShort", DataTypes.ShortType),
          Map.entry("getInt", DataTypes.IntegerType),
          Map.entry("getLong", DataTypes.LongType),
          Map.entry("getFloat", DataTypes.FloatType),
          Map.entry("getDouble", DataTypes.DoubleType),
          Map.entry("getUTF8String", DataTypes.StringType),
          Map.entry("getBinary", DataTypes.BinaryType),
          Map.entry("getStruct", new StructType()),
          Map.entry("getArray", DataTypes.createArrayType(DataTypes.NullType)),
          Map.entry("getMap", DataTypes.createMapType(DataTypes.IntegerType, DataTypes.NullType)));

  private static final Pattern READ = Pattern.compile("\\.get\\w+\\((0|[1-9]\\d*)(,\\d+){0,2}\\)");

  /** Nothing unless the variable at this place is assigned such a read. */
  static Optional<RowRead> at(Code code, int value) {
    Code.Range assigned = Variables.initializer(code, value);
    boolean asksNull = code.is(assigned.from() + 1, "?");
    int row = asksNull ? code.partner(assigned.to() - 1) + 1 : assigned.from();
    int end = asksNull ? assigned.to() - 1 : assigned.to();
    if (!code.is(value + 1, "=") || row < assigned.from() || row >= end) {
      return Optional.empty();
    }
    List<String> read = code.at(new Code.Range(row + 1, end));
    DataType type = READ.matcher(String.join("", read)).matches() ? typeOf(read) : null;
    if (type == null || !Tokens.isFresh(code.at(row))) {
      return Optional.empty();
    }
    boolean declared = Variables.isDeclared(code, value);
    String target = declared ? String.join(" ", javaTypeOf(type)) + " #value =" : "#value =";
    String getter = "#row " + String.join(" ", read);
    String otherwise = String.join(" ", VectorRead.defaultOf(type));
    String pattern =
        asksNull
            ? (declared ? "boolean " : "")
                + ("#flag = #row . isNullAt ( " + read.get(3) + " ) ; ")
                + (target + " #flag ? " + otherwise + " : ( " + getter + " ) ;")
            : target + " " + getter + " ;";
    int start = assigned.to() + 1 - pattern.split(" ", -1).length;
    Optional<String> flag = Optional.of(code.at(assigned.from())).filter(unused -> asksNull);
    return code.match(start, pattern) >= 0
            && code.startsStatement(start)
            && flag.stream()
                .allMatch(name -> Variables.assignmentsOf(code, name).size() == (declared ? 1 : 2))
        ? Optional.of(
            new RowRead(new Code.Range(start, assigned.to() + 1), code.at(row), type, read, flag))
        : Optional.empty();
  }

  static List<String> javaTypeOf(DataType type) {
    return Tokens.of(CodeGenerator.javaType(type));
  }

  List<String> javaType() {
    return javaTypeOf(type);
  }

  /** Nothing unless whoever takes the value looks at this read's flag, or at none. */
  Optional<FieldOrigin> originFor(String usedFlag) {
    boolean flagged = flag.equals(Optional.of(usedFlag));
    return SplicedField.of(type, Integer.parseInt(read.get(3)), flagged)
        .filter(field -> flagged || usedFlag.equals("false"))
        .map(field -> new FieldOrigin.Read(row, type, field, List.copyOf(read), flag.isPresent()));
  }

  private static @Nullable DataType typeOf(List<String> read) {
    return read.get(1).equals("getDecimal")
        ? new DecimalType(Integer.parseInt(read.get(5)), Integer.parseInt(read.get(7)))
        : TYPES.get(read.get(1));
  }
}
