package io.rowview.advice.splice;

/**
 * What Spark's patched stages and projections call. Each returns what takes its first argument's
 * place.
 */
public interface SpliceGate {
  /** The iterator of a generated stage, which has not begun. */
  Object stageMade(Object rows);

  /** A projection of these expressions, over rows of these attributes. */
  Object projectionMade(Object projection, Object fields, Object input);
}
