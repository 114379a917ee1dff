package io.rowview.report;

import java.util.ArrayDeque;
import java.util.Deque;

/** A guess at how many plain values one value of a type holds. */
public final class TypeWeight {
  /** Neither a schema nor an event log says how long a list or a map is. */
  private static final int ELEMENTS = 3;

  private static final double HEAVIEST = 1e6;

  private TypeWeight() {}

  /** The type is in Spark's words, as in {@code array<struct<a:int,b:decimal(9,2)>>}. */
  public static double of(String type) {
    Deque<Double> enclosing = new ArrayDeque<>();
    double repeats = 1;
    double weight = 0;
    boolean inArguments = false;
    for (int at = 0; at <= type.length(); at++) {
      char character = at < type.length() ? type.charAt(at) : ',';
      inArguments = character == '(' || (inArguments && character != ')');
      if (character == '<') {
        enclosing.push(repeats);
        repeats *= type.startsWith("struct", at - "struct".length()) ? 1 : ELEMENTS;
      } else if (!inArguments && (character == ',' || character == '>')) {
        weight += at > 0 && type.charAt(at - 1) != '>' ? repeats : 0;
        repeats = character == '>' && !enclosing.isEmpty() ? enclosing.pop() : repeats;
      }
    }
    return Math.min(weight, HEAVIEST);
  }
}
