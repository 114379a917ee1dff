package io.rowview.advice.splice;

import org.jspecify.annotations.Nullable;

/**
 * What Spark's patched stages and projections call. Each returns what takes the place of Spark's
 * result.
 */
public interface SpliceGate {
  /** The iterator of a generated stage, which has not begun. */
  Object stageMade(Object rows);

  /** Null if Spark must generate the projection of these bound expressions. */
  @Nullable Object knownProjection(Object fields);

  Object projectionGenerated(Object projection, Object fields);

  /** A projection of these expressions, over rows of these attributes. */
  Object projectionMade(Object projection, Object fields, Object input);
}
