package io.rowview.plan.rewrite;

import io.rowview.engine.read.RowRecipe;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What is proved of the rows that a stage hands on at one statement. A union has several. It keeps
 * none of the stage's tokens, which take many times the room of its source.
 *
 * @param vectors the stage's fields that hold the vectors which the recipe numbers
 * @param sources for each field of a row, its source, given the stage's references
 * @param repeats whether one input row may give several
 */
public record StageOutput(
    List<String> vectors,
    List<Function<List<Object>, ? extends RowRecipe.Source>> sources,
    boolean repeats,
    Input input) {
  /** What the stage's loop reads. */
  public sealed interface Input {}

  /**
   * Batches.
   *
   * @param batch the stage's field that holds the current one
   * @param start the field that says at which row of it the loop will go on
   */
  public record Batches(String batch, String start) implements Input {}

  /**
   * Rows. The recipe numbers their fields, and the stage's own class goes on running.
   *
   * @param needed the fields that must keep their values for it
   */
  public record Rows(String variable, Set<Integer> needed) implements Input {}

  public RowRecipe recipe(List<Object> references) {
    return new RowRecipe(
        sources.stream().<RowRecipe.Source>map(source -> source.apply(references)).toList());
  }
}
