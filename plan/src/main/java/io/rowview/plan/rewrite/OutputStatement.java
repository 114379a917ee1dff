package io.rowview.plan.rewrite;

import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowRecipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * One statement at which a stage hands on a row: which of the row's fields are untouched, and what
 * code a variant can therefore do without.
 */
final class OutputStatement {
  private static final String COUNTING =
      "( ( org . apache . spark . sql . execution . metric . SQLMetric ) references[0] ) . add ( 1 ) ;";

  final InputLoop loop;
  final Code.Range statement;
  final String writer;
  final RowStatements row;

  /** The fields whose statements a variant does without. */
  final List<RowStatements.Field> untouched = new ArrayList<>();

  private final Code code;
  private final boolean repeats;
  private final List<String> vectors = new ArrayList<>();

  /** The places of reads whose value is written without a check for null. */
  private final Set<Integer> uncheckedReads = new HashSet<>();

  private final List<Function<List<Object>, ? extends RowRecipe.Source>> sources =
      new ArrayList<>();

  /** By place. A cast that changes no bits lets one read serve fields of two types. */
  private final SortedMap<Integer, VectorRead> passedReads = new TreeMap<>();

  OutputStatement(
      Code code,
      InputLoop loop,
      Code.Range statement,
      String writer,
      boolean repeats,
      Shape shape) {
    this.code = code;
    this.loop = loop;
    this.statement = statement;
    this.repeats = repeats;
    this.writer = writer;
    StructType schema = (StructType) shape.type();
    this.row = new RowStatements(code, loop, writer, statement, schema);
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

  StageOutput output() {
    return new StageOutput(
        List.copyOf(vectors),
        List.copyOf(sources),
        repeats,
        loop.isOverRows()
            ? new StageOutput.Rows(loop.index(), neededFields())
            : new StageOutput.Batches(loop.batch(), loop.start()));
  }

  boolean passesAnyField() {
    return !vectors.isEmpty();
  }

  /**
   * Whether the loop does nothing but read values and build the row. One over rows counts each too.
   */
  boolean onlyCopies() {
    BitSet known = new BitSet();
    known.set(row.preamble.from(), statement.to());
    passedReads.values().stream()
        .flatMap(this::declarationsOf)
        .forEach(declaration -> known.set(declaration.from(), declaration.to()));
    int counted = loop.isOverRows() ? code.match(loop.body.from(), COUNTING) : loop.body.from();
    known.set(loop.body.from(), Math.max(loop.body.from(), counted));
    return counted >= 0
        && untouched.size() == row.fields.size()
        && loop.body.contains(statement.from())
        && loop.body.places().allMatch(known::get);
  }

  /**
   * The reads that serve nothing but untouched fields, in their order. A read of a vector fails on
   * a damaged value, also in a row that the stage then drops. So it must be one that is made only
   * for rows which are handed on, since rowview reads those again.
   */
  List<VectorRead> needlessReads() {
    Set<Integer> dropped = new HashSet<>();
    untouched.forEach(field -> dropped.addAll(field.places()));
    return passedReads.values().stream()
        .filter(read -> isUsedOnlyAt(dropped, read))
        .filter(read -> declarationsOf(read).allMatch(this::runsOnlyForChosenRows))
        .toList();
  }

  /** The statements that declare a read's null flag, if it has one, and its value. */
  Stream<Code.Range> declarationsOf(VectorRead read) {
    return Stream.concat(read.flag().stream(), Stream.of(read.value()))
        .map(
            name ->
                new Code.Range(
                    Variables.startOfType(code, name), Variables.initializer(code, name).to() + 1));
  }

  private boolean runsOnlyForChosenRows(Code.Range declaration) {
    return code.startsStatement(declaration.from())
        && (loop.isOverRows() || loop.alwaysGoesOn(declaration.from(), statement.from()));
  }

  private boolean isUsedOnlyAt(Set<Integer> places, VectorRead read) {
    List<Code.Range> own = declarationsOf(read).toList();
    return Stream.concat(read.flag().stream(), Stream.of(read.value()))
        .flatMap(name -> code.placesOf(code.at(name)).stream())
        .allMatch(
            use -> places.contains(use) || own.stream().anyMatch(range -> range.contains(use)));
  }

  /** Spark's own statements still run, so a field that they do not check for null is needed too. */
  private Set<Integer> neededFields() {
    Set<Integer> onlyPassing = new HashSet<>();
    needlessReads().stream()
        .filter(read -> read.flag().isPresent() && !uncheckedReads.contains(read.value()))
        .flatMap(this::declarationsOf)
        .forEach(declaration -> declaration.places().forEach(onlyPassing::add));
    return code.placesOf(loop.index()).stream()
        .filter(place -> loop.reaches(place) && !onlyPassing.contains(place))
        .map(place -> Integer.valueOf(code.at(place + 4)))
        .collect(Collectors.toSet());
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
    passedReads.putIfAbsent(read.value(), read);
    if (unchecked) {
      uncheckedReads.add(read.value());
    }
    if (!vectors.contains(read.vector())) {
      vectors.add(read.vector());
    }
    return Optional.of(
        new RowRecipe.Passed(
            loop.isOverRows() ? Integer.parseInt(read.vector()) : vectors.indexOf(read.vector()),
            read.flag().isPresent(),
            read.flag().isPresent() && unchecked));
  }
}
