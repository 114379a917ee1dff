package io.rowview.plan.rewrite;

import io.rowview.engine.splice.SplicedField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * The fields that only ride along in a stage: each is written just as it was read from some row,
 * and that row is unchanged by then. So its bytes can be taken from the row in the write's place.
 */
final class RidingFields {
  /** One such field. */
  record Field(FieldWrite write, TracedValue value) {}

  /** Adjacent fields that come from the same row, for a writer of rows of this width. */
  record Span(String writer, int width, List<Field> fields) {
    Code.Range range() {
      return new Code.Range(
          fields.get(0).write.range().from(), fields.get(fields.size() - 1).write.range().to());
    }

    /** As the first of the rows that they may come from has them. */
    List<SplicedField> spliced() {
      return fields.stream()
          .map(field -> field.value.origin().reads().findFirst().orElseThrow().field())
          .toList();
    }
  }

  private static final Pattern ROW_WRITER =
      Pattern.compile("new" + Pattern.quote(UnsafeRowWriter.class.getName()) + "\\((\\d+),\\d+\\)");

  private final Code code;
  private final Map<TracedValue.Definition, Boolean> lasting = new HashMap<>();
  private List<Span> spans = new ArrayList<>();

  RidingFields(Code code) {
    this.code = code;
    List<Span> singles = new ArrayList<>();
    for (int reset : code.placesOf("reset")) {
      Matcher made =
          ROW_WRITER.matcher(String.join("", Variables.assignedTo(code, code.at(reset - 2))));
      if (made.matches()) {
        findAfter(reset - 2, Integer.parseInt(made.group(1)), singles);
      }
    }
    // A field that stays Spark's may in turn change a value that another one has.
    for (boolean settled = false; !settled; ) {
      spans = joined(singles);
      BitSet harmless = placesOf(definitions());
      settled = !singles.removeIf(single -> mayBeChanged(single.fields.get(0), harmless));
    }
  }

  List<Span> spans() {
    return spans;
  }

  /** The definitions that serve nothing but the writes of the spans. */
  List<TracedValue.Definition> needlessDefinitions() {
    Set<String> conditions =
        fields()
            .flatMap(field -> field.value.origin().route().stream())
            .collect(Collectors.toSet());
    List<TracedValue.Definition> needless = new ArrayList<>(definitions());
    needless.removeIf(
        definition ->
            conditions.contains(definition.value()) || conditions.contains(definition.flag()));
    for (boolean settled = false; !settled; ) {
      BitSet dropped = placesOf(needless);
      settled =
          !needless.removeIf(
              definition ->
                  !Stream.of(definition.value(), definition.flag())
                      .flatMap(this::usesOf)
                      .allMatch(dropped::get));
    }
    return needless;
  }

  private void findAfter(int reset, int width, List<Span> singles) {
    String writer = code.at(reset);
    int block = code.opener(reset);
    for (int place = reset; place < code.partner(block); place++) {
      Optional<FieldWrite> write =
          code.opener(place) == block && code.startsStatement(place)
              ? FieldWrite.at(code, place, writer)
              : Optional.empty();
      write
          .flatMap(this::traced)
          .ifPresent(field -> singles.add(new Span(writer, width, List.of(field))));
    }
  }

  private Optional<Field> traced(FieldWrite write) {
    return TracedValue.of(code, write.value(), write.flag(), write.range().from())
        .filter(
            value -> {
              List<DataType> types =
                  value.origin().reads().map(FieldOrigin.Read::type).distinct().toList();
              return types.size() == 1 && write.keeps(types.get(0));
            })
        .filter(
            value ->
                value.definitions().stream()
                    .allMatch(each -> lasting.computeIfAbsent(each, this::lasts)))
        .map(value -> new Field(write, value));
  }

  /**
   * Whether its rows and conditions stay as they are for as long as its variables live. An iterator
   * may reuse its row, so only those may be moved on that have been made since.
   */
  private boolean lasts(TracedValue.Definition definition) {
    Code.Range life =
        new Code.Range(definition.start(), code.partner(code.opener(definition.start())));
    List<Code.Range> reach = code.reachOf(life);
    Predicate<Integer> reached = place -> reach.stream().anyMatch(range -> range.contains(place));
    return definition.inputs().stream()
            .allMatch(
                name ->
                    Variables.assignmentsOf(code, name).stream().noneMatch(reached)
                        && code.placesOf(name).stream().filter(reached).noneMatch(this::changesRow))
        && Stream.of("next", "hasNext")
            .flatMap(method -> code.placesOf(method).stream())
            .filter(reached)
            .allMatch(
                call ->
                    Variables.finalDeclaration(code, code.at(call - 2))
                        .filter(life::contains)
                        .isPresent());
  }

  private boolean changesRow(int place) {
    String method = code.at(place + 2);
    return code.is(place + 1, ".") && !method.equals("isNullAt") && !method.startsWith("get");
  }

  /** Only a decimal and a binary are read as objects of their own. Other values show the row. */
  private boolean mayBeChanged(Field field, BitSet harmless) {
    return field
            .value
            .origin()
            .reads()
            .anyMatch(
                read -> read.type() instanceof DecimalType || read.type() instanceof BinaryType)
        && field.value.definitions().stream()
            .flatMap(definition -> usesOf(definition.value()))
            .anyMatch(use -> !harmless.get(use) && VectorRead.mayChangeObjectAt(code, use));
  }

  private Stream<Integer> usesOf(String name) {
    return code.placesOf(name).stream()
        .filter(place -> Tokens.isFresh(name) && !Variables.isDeclared(code, place));
  }

  private Stream<Field> fields() {
    return spans.stream().flatMap(span -> span.fields.stream());
  }

  private List<TracedValue.Definition> definitions() {
    return fields().flatMap(field -> field.value.definitions().stream()).distinct().toList();
  }

  /** With those of the spans' writes. */
  private BitSet placesOf(List<TracedValue.Definition> definitions) {
    BitSet places = new BitSet();
    Stream.concat(
            spans.stream().map(Span::range),
            definitions.stream().flatMap(each -> each.ranges().stream()))
        .forEach(range -> places.set(range.from(), range.to()));
    return places;
  }

  private static List<Span> joined(List<Span> singles) {
    List<Span> joined = new ArrayList<>();
    Field last = null;
    for (Span single : singles) {
      Field field = single.fields.get(0);
      if (last == null
          || last.write.range().to() != field.write.range().from()
          || last.write.ordinal() + 1 != field.write.ordinal()
          || !last.value.origin().route().equals(field.value.origin().route())) {
        joined.add(new Span(single.writer, single.width, new ArrayList<>()));
      }
      joined.get(joined.size() - 1).fields.add(field);
      last = field;
    }
    return joined.stream()
        .filter(span -> SplicedField.areWorthSplicing(span.spliced(), 1))
        .toList();
  }
}
