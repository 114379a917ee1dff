package io.rowview.advice.spark.rewrite;

import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowRecipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * One statement at which a stage hands on a row, and what is proved of that row. A union has
 * several.
 */
public final class Exit {
  private final Code code;
  private final InputLoop loop;
  private final Code.Range handOver;
  private final String writer;
  private final RowStatements row;
  private final List<String> vectors = new ArrayList<>();

  /** Reads whose value is written without a check for null. */
  private final Set<VectorRead> uncheckedReads = new HashSet<>();

  private final List<Function<List<Object>, ? extends RowRecipe.Source>> sources =
      new ArrayList<>();
  private final Set<VectorRead> passedReads = new LinkedHashSet<>();

  /** The fields whose statements a variant does without. */
  private final List<RowStatements.Field> untouched = new ArrayList<>();

  Exit(Code code, InputLoop loop, Code.Range handOver, String writer, Shape shape) {
    this.code = code;
    this.loop = loop;
    this.handOver = handOver;
    this.writer = writer;
    StructType schema = (StructType) shape.type();
    this.row = new RowStatements(code, loop, writer, handOver, schema);
    Unproved.unless(
        Variables.finalDeclaration(code, loop.index()).isPresent(), "a row index that changes");
    Set<Integer> written = new HashSet<>();
    row.fields.stream()
        .filter(field -> field.match().value().size() == 1)
        .forEach(field -> written.addAll(field.places()));
    for (int i = 0; i < schema.length(); i++) {
      RowStatements.Field field = row.fields.get(i);
      Optional<? extends Function<List<Object>, ? extends RowRecipe.Source>> source =
          Literals.of(code, field.match(), shape.child(i));
      // Spark writes a value in place of a null that it does not look for, so its code must run.
      if (source.isEmpty() && field.asDeclared()) {
        source =
            passed(field.match(), schema.fields()[i].dataType(), written)
                .map(passed -> references -> passed);
      }
      if (source.isPresent()) {
        untouched.add(field);
      }
      sources.add(source.isPresent() ? source.get() : references -> new RowRecipe.Computed());
    }
  }

  /** The stage's fields that hold the vectors which the recipe numbers. */
  public List<String> vectors() {
    return vectors;
  }

  public RowRecipe recipe(List<Object> references) {
    return new RowRecipe(
        sources.stream().<RowRecipe.Source>map(source -> source.apply(references)).toList());
  }

  /** The stage's field that holds the current batch. */
  public String batch() {
    return loop.batch();
  }

  /** The stage's field that says at which row of the batch its loop will go on. */
  public String start() {
    return loop.start();
  }

  /** Whether the stage reads rows. Its recipe then numbers their fields, and it has no variant. */
  public boolean isOverRows() {
    return loop.isOverRows();
  }

  /** Of a stage over rows, the fields that it needs for more than the columns that it passes on. */
  public Set<Integer> neededFields() {
    Set<Integer> onlyPassing = new HashSet<>();
    Set<Integer> dropped = placesOfUntouched();
    for (VectorRead read : passedReads) {
      if (!uncheckedReads.contains(read)
          && isUnused(read, dropped)
          && read.flag().filter(flag -> isUnusedFlag(read, flag, dropped)).isPresent()) {
        Stream.of(read.value(), read.flag().orElseThrow())
            .forEach(name -> Variables.initializer(code, name).places().forEach(onlyPassing::add));
      }
    }
    return code.placesOf(loop.index()).stream()
        .filter(place -> loop.reaches(place) && !onlyPassing.contains(place))
        .map(place -> Integer.valueOf(code.at(place + 4)))
        .collect(Collectors.toSet());
  }

  Code.Method method() {
    return loop.method;
  }

  boolean passesAnyField() {
    return !vectors.isEmpty();
  }

  /** Whether the loop does nothing but read vectors and build the row. */
  boolean onlyCopies() {
    BitSet known = new BitSet();
    known.set(row.preamble.from(), handOver.to());
    for (VectorRead read : passedReads) {
      Stream.concat(Stream.of(read.value()), read.flag().stream())
          .forEach(
              name -> known.set(startOfType(name), Variables.initializer(code, name).to() + 1));
    }
    return !isOverRows()
        && untouched.size() == row.fields.size()
        && loop.body.contains(handOver.from())
        && loop.body.places().allMatch(known::get);
  }

  /**
   * Has the loop hand each row and its index to a receiver, and flush that at the batch's end or on
   * an error.
   *
   * @param wholeRow whether the untouched fields are still to be read and written
   */
  void rewrite(Edits edits, String receiver, String flusher, String index, boolean wholeRow) {
    edits.insert(loop.statement.from(), "try {");
    edits.insert(loop.body.from(), index + " = " + loop.index() + ";");
    edits.insert(loop.statement.to(), "} finally { " + flusher + ".run(); }");
    edits.replace(handOver, receiver + ".accept(" + writer + ".getRow(), " + index + ");");
    if (wholeRow) {
      return;
    }
    Set<Integer> dropped = placesOfUntouched();
    untouched.forEach(field -> edits.replace(field.range(), ""));
    if (untouched.size() == row.fields.size()) {
      edits.replace(row.preamble, "");
    }
    passedReads.forEach(read -> dropIfUnused(edits, read, dropped));
  }

  private void dropIfUnused(Edits edits, VectorRead read, Set<Integer> dropped) {
    if (!read.mayFail() && isUnused(read, dropped)) {
      edits.replace(
          Variables.initializer(code, read.value()),
          String.join(" ", VectorRead.defaultOf(read.type())));
      read.flag()
          .filter(flag -> isUnusedFlag(read, flag, dropped))
          .ifPresent(flag -> edits.replace(Variables.initializer(code, flag), "false"));
    }
  }

  private Set<Integer> placesOfUntouched() {
    return untouched.stream().flatMap(field -> field.places().stream()).collect(Collectors.toSet());
  }

  private boolean isUnused(VectorRead read, Set<Integer> dropped) {
    return dropped.containsAll(Variables.uses(code, code.at(read.value())));
  }

  private boolean isUnusedFlag(VectorRead read, int flag, Set<Integer> dropped) {
    Code.Range getter = Variables.initializer(code, read.value());
    return Variables.uses(code, code.at(flag)).stream()
        .allMatch(use -> dropped.contains(use) || getter.contains(use));
  }

  /** The places are those of the statements that only write a variable into the row. */
  private Optional<RowRecipe.Passed> passed(
      FieldTemplate.Match field, DataType type, Set<Integer> written) {
    Optional<VectorRead> found = VectorRead.of(code, loop, field.value(), type);
    if (found.isEmpty() || field.flag().size() > 1) {
      return Optional.empty();
    }
    VectorRead read = found.get();
    String flag =
        field.flag().isEmpty() ? "false" : Variables.origin(code, field.flag().get(0), "boolean");
    boolean unchecked = flag.equals("false");
    if ((!unchecked && !read.flag().map(code::at).equals(Optional.of(flag)))
        || Variables.uses(code, code.at(read.value())).stream()
            .anyMatch(use -> !written.contains(use) && read.mayBeChangedAt(code, use))) {
      return Optional.empty();
    }
    passedReads.add(read);
    if (unchecked) {
      uncheckedReads.add(read);
    }
    if (!vectors.contains(read.vector())) {
      vectors.add(read.vector());
    }
    return Optional.of(
        new RowRecipe.Passed(
            isOverRows() ? Integer.parseInt(read.vector()) : vectors.indexOf(read.vector()),
            read.flag().isPresent(),
            read.flag().isPresent() && unchecked));
  }

  private int startOfType(int name) {
    int start = name - 1;
    while (Tokens.isName(code.at(start - 1))
        || Set.of(".", "[", "]").contains(code.at(start - 1))) {
      start--;
    }
    return start;
  }
}
