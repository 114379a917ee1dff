package io.rowview.plan.rewrite;

import io.rowview.engine.column.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a stage's generated code is proved to do with each field of its rows. An executor has no
 * plan, so the proof reads the code itself, and whatever it does not know makes it fail.
 */
public final class StageProof {
  /** A proof, or what stood in its way. */
  public record Verdict(Optional<StageProof> proof, String obstacle) {}

  private final List<StageOutput> outputs;
  private final boolean onlyCopies;
  private final String variant;
  private final String verifiedVariant;

  private StageProof(String source, Shape row, boolean beneathSort) {
    Code code = new Code(source);
    Takeover.requirePossible(code);
    Unproved.unless(Takeover.anonymousClasses(code).isEmpty(), "a nested class");
    List<OutputStatement> found = new ArrayList<>();
    for (int place : code.placesOf(beneathSort ? "insertRow" : "append")) {
      if (beneathSort || code.isCall(place)) {
        found.add(beneathSort ? insertion(code, place - 2, row) : appending(code, place, row));
      }
    }
    Unproved.unless(
        found.stream().anyMatch(OutputStatement::passesAnyField),
        "no column that is left untouched");
    boolean direct = found.size() == 1 && code.is(found.get(0).loop.method.name(), "processNext");
    Unproved.unless(
        beneathSort || direct || onlyChoosesALoop(code, found),
        "code that runs before the loop over batches");
    Unproved.unless(
        found.size() == 1 || found.stream().noneMatch(output -> output.loop.isOverRows()),
        "a union with a child that is no scan of batches");
    outputs = found.stream().map(OutputStatement::output).toList();
    onlyCopies = direct && found.get(0).onlyCopies();
    variant = Variant.of(code, found, false);
    verifiedVariant = Variant.of(code, found, true);
  }

  /**
   * Tries the proof.
   *
   * @param beneathSort whether the rows in question are those that the stage's sort takes
   */
  public static Verdict of(String source, Shape row, boolean beneathSort) {
    try {
      return new Verdict(Optional.of(new StageProof(source, row, beneathSort)), "");
    } catch (Unproved met) {
      return new Verdict(Optional.empty(), "the stage has " + met.getMessage());
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError unforeseen) {
      return new Verdict(Optional.empty(), "the proof of the stage failed with " + unforeseen);
    }
  }

  public List<StageOutput> outputs() {
    return outputs;
  }

  /**
   * Whether each row of the input is handed on, and nothing is computed. Such a stage needs no
   * variant.
   */
  public boolean onlyCopies() {
    return onlyCopies;
  }

  /** The source of a {@link Variant}. */
  public String variant(boolean verified) {
    return verified ? verifiedVariant : variant;
  }

  /** Of a stage over rows, the fields that its code still reads without the untouched columns. */
  public Set<Integer> fieldsReadByVariant(StageOutput.Rows input) {
    Code code = new Code(variant);
    return code.placesOf(input.variable()).stream()
        .filter(place -> code.is(place + 1, "."))
        .map(place -> Integer.valueOf(code.at(place + 4)))
        .collect(Collectors.toSet());
  }

  private static OutputStatement appending(Code code, int call, Shape row) {
    Map<String, String> names = new HashMap<>();
    int kept = code.match(call, "append ( ( #writer . getRow ( ) ) ) ;", names);
    int copied = code.match(call, "append ( ( #writer . getRow ( ) ) . copy ( ) ) ;", names);
    InputLoop loop = InputLoop.around(code, call, true, copied >= 0);
    Unproved.unless(Math.max(kept, copied) >= 0, "a row that it does not build itself");
    return new OutputStatement(
        code,
        loop,
        new Code.Range(call, Math.max(kept, copied)),
        names.getOrDefault("#writer", ""),
        copied >= 0,
        row);
  }

  private static OutputStatement insertion(Code code, int sorter, Shape row) {
    Map<String, String> names = new HashMap<>();
    int end =
        code.match(
            sorter, "#sorter . insertRow ( ( UnsafeRow ) ( #writer . getRow ( ) ) ) ;", names);
    InputLoop loop = InputLoop.around(code, sorter, false, true);
    Unproved.unless(end >= 0, "a row that it does not build itself");
    Unproved.unless(code.placesOf("createSorter").size() == 1, "a second sort");
    // A sorter takes each row at once.
    return new OutputStatement(
        code, loop, new Code.Range(sorter, end), names.getOrDefault("#writer", ""), false, row);
  }

  /** From Spark 4.3 on a union is one stage. Its choice of a child is made anew after each row. */
  private static boolean onlyChoosesALoop(Code code, List<OutputStatement> outputs) {
    Code.Range body = code.method("processNext").orElseThrow().body();
    int place =
        code.match(
            body.from(),
            "int #child = ( ( int [ ] ) ( ( int [ ] ) #children ) ) [ partitionIndex ] ; switch ( #child ) {");
    if (place < 0 || code.partner(place - 1) != body.to() - 1) {
      return false;
    }
    for (int child = 0; child < outputs.size() && place >= 0; child++) {
      Map<String, String> names = new HashMap<>();
      place =
          code.match(place, "case " + child + " : { #loop ( partitionIndex ) ; break ; }", names);
      Optional<Code.Method> loop = code.method(names.getOrDefault("#loop", ""));
      if (loop.isEmpty()
          || outputs.stream().noneMatch(output -> output.loop.method.equals(loop.get()))) {
        return false;
      }
    }
    return place >= 0 && code.match(place, "default : throw") >= 0;
  }
}
