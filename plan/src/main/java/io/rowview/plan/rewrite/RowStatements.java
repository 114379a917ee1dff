package io.rowview.plan.rewrite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The statements that build the row which a stage hands on, field by field. */
final class RowStatements {
  /**
   * The statements of one field, and the places of all that they run.
   *
   * @param asDeclared false if they look for fewer nested nulls than the field's type allows
   */
  record Field(
      FieldTemplate.Match match, boolean asDeclared, Code.Range range, Set<Integer> places) {}

  /** What empties the writer before the first field. */
  final Code.Range preamble;

  final List<Field> fields = new ArrayList<>();

  /** The row's writer, and those of its nested values. */
  final Set<String> writers = new HashSet<>();

  /**
   * They must end where the row is handed on, and nothing else that runs for a row may use their
   * writers.
   */
  RowStatements(Code code, InputLoop loop, String writer, Code.Range handOver, StructType schema) {
    int start =
        code.placesOf(writer).stream()
            .filter(
                place ->
                    place < handOver.from()
                        && code.opener(place) == code.opener(handOver.from())
                        && code.startsStatement(place))
            .findFirst()
            .orElseThrow(() -> new Unproved("a row that no writer builds"));
    int first = code.match(start, writer + " . reset ( ) ;");
    Unproved.unless(first >= 0, "a row writer that is not reset");
    preamble =
        new Code.Range(
            start, Math.max(first, code.match(first, writer + " . zeroOutNullBytes ( ) ;")));
    List<Integer> places =
        FieldTemplate.inlined(code, new Code.Range(preamble.to(), handOver.from()));
    List<String> tokens = places.stream().map(code::at).toList();
    Map<DataType, List<FieldTemplate>> templates = new HashMap<>();
    int done = 0;
    for (StructField field : schema.fields()) {
      List<String> rest = tokens.subList(done, tokens.size());
      DataType type = field.dataType();
      int ordinal = fields.size();
      Optional<FieldTemplate.Match> asDeclared =
          templates.computeIfAbsent(type, FieldTemplate::formsOf).stream()
              .flatMap(form -> form.match(code, rest, writer, ordinal).stream())
              .findFirst();
      FieldTemplate.Match match =
          asDeclared
              .or(() -> FieldTemplate.matchStricter(type, code, rest, writer, ordinal))
              .orElseThrow(
                  () ->
                      new Unproved(
                          "other code than Spark's for writing the column " + field.name()));
      int end = done + match.length();
      fields.add(
          new Field(
              match,
              asDeclared.isPresent(),
              new Code.Range(
                  places.get(done), end < places.size() ? places.get(end) : handOver.from()),
              Set.copyOf(places.subList(done, end))));
      done = end;
    }
    Unproved.unless(done == tokens.size(), "code between the last column and the row's end");
    Unproved.unless(
        preamble.to() > first || fields.stream().allMatch(RowStatements::isNeverNull),
        "a row whose null bits are not cleared");
    requireOwnWriters(code, loop, writer, handOver, schema.length());
  }

  private static boolean isNeverNull(Field field) {
    List<String> flag = field.match.flag();
    return !field.match.value().isEmpty() && (flag.isEmpty() || flag.equals(List.of("false")));
  }

  private void requireOwnWriters(
      Code code, InputLoop loop, String writer, Code.Range handOver, int fieldCount) {
    String made = String.join("", Variables.assignedTo(code, writer));
    Unproved.unless(
        made.matches("new" + UnsafeRowWriter.class.getName() + "\\(" + fieldCount + ",\\d+\\)"),
        "a row writer that is made in another way");
    Set<Integer> own = new HashSet<>();
    writers.add(writer);
    for (Field field : fields) {
      own.addAll(field.places);
      for (String nested : field.match.writers()) {
        Unproved.unless(writers.add(nested), "a writer that two columns share");
      }
    }
    for (Field field : fields) {
      Unproved.unless(
          Collections.disjoint(writers, field.match.value())
              && Collections.disjoint(writers, field.match.flag()),
          "a value that is taken from the row's writer");
    }
    for (String each : writers) {
      for (int place : code.placesOf(each)) {
        boolean building =
            own.contains(place) || preamble.contains(place) || handOver.contains(place);
        Unproved.unless(building || !loop.reaches(place), "another use of the row's writer");
      }
    }
  }
}
