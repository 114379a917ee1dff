package io.rowview.engine.chunk;

import io.rowview.engine.column.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a file's schema, and the shape that it is read as. One with neither children nor a leaf
 * is missing from the file, and so is null.
 */
public record StoredField(
    Shape shape, boolean optional, List<StoredField> children, @Nullable Leaf leaf) {
  public static final int BITS = 0;
  public static final int VARIABLE = -1;

  /**
   * How a column's values are stored.
   *
   * @param chunk its place among the chunks that are decoded
   * @param width the bytes of a plain value, {@link #BITS} or {@link #VARIABLE}
   * @param digits the most that a narrow decimal may have, or 0
   */
  public record Leaf(int chunk, int width, int digits, int maxDefinition, int maxRepetition) {}

  public static StoredField missing(Shape shape) {
    return new StoredField(shape, true, List.of(), null);
  }

  public boolean isMissing() {
    return leaf == null && children.isEmpty();
  }
}
