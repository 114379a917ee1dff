package io.rowview.plan.rewrite;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * Spark's statements that write a variable into a field of a row.
 *
 * @param flag the variable that says whether the value is null, or {@code false}
 * @param decimal the precision and scale that a decimal is written with
 */
record FieldWrite(
    Code.Range range, int ordinal, String value, String flag, Optional<DecimalType> decimal) {
  private static final String SIZED = " , #precision , #scale ) ;";
  private static final List<String> VALUES =
      List.of(
          "#writer . write ( #ordinal , #value ) ;",
          "#writer . write ( #ordinal , #value" + SIZED,
          "final InternalRow #it = #value ; if ( #it instanceof UnsafeRow ) { #writer . write ( #ordinal , ( UnsafeRow ) #it ) ; } else {…}",
          "final MapData #it = #value ; if ( #it instanceof UnsafeMapData ) { #writer . write ( #ordinal , ( UnsafeMapData ) #it ) ; } else {…}",
          "final int #start = #writer . cursor ( ) ; final ArrayData #it = #value ; if ( #it instanceof UnsafeArrayData ) { #writer . write ( ( UnsafeArrayData ) #it ) ; } else {…} #writer . setOffsetAndSizeFromPreviousCursor ( #ordinal , #start ) ;");
  private static final List<String> NULLS =
      List.of(
          "#writer . setNullAt ( #ordinal ) ;",
          "#writer . write ( #ordinal , ( Decimal ) null" + SIZED);

  /** From Spark 4.3 on, the writer looks at the flag of a flat value. */
  private static final List<String> FLAGGED =
      List.of(
          "#writer . writeNullable ( #ordinal , #value , #flag ) ;",
          "#writer . writeNullable ( #ordinal , #value , #flag" + SIZED);

  private static final List<String> FORMS =
      Stream.of(
              VALUES.stream(),
              FLAGGED.stream(),
              NULLS.stream()
                  .flatMap(
                      absent ->
                          VALUES.stream()
                              .map(
                                  value ->
                                      "if ( #flag ) { " + absent + " } else { " + value + " }")))
          .flatMap(forms -> forms)
          .toList();

  /** Nothing unless such statements begin at this place. */
  static Optional<FieldWrite> at(Code code, int place, String writer) {
    for (String form : FORMS) {
      Map<String, String> names = new HashMap<>(Map.of("#writer", writer));
      int end = code.match(place, form, names);
      if (end >= 0) {
        return Optional.of(
            new FieldWrite(
                new Code.Range(place, end),
                Integer.parseInt(names.get("#ordinal")),
                names.getOrDefault("#value", ""),
                names.getOrDefault("#flag", "false"),
                Optional.ofNullable(names.get("#precision"))
                    .map(
                        digits ->
                            new DecimalType(
                                Integer.parseInt(digits), Integer.parseInt(names.get("#scale"))))));
      }
    }
    return Optional.empty();
  }

  /** The value's Java type has chosen among the writer's methods for all but decimals. */
  boolean keeps(DataType type) {
    return decimal.map(type::equals).orElse(!(type instanceof DecimalType));
  }
}
