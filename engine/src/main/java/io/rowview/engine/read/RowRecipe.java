package io.rowview.engine.read;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Where each field of a stage's rows comes from. */
public record RowRecipe(List<Source> fields) {
  /** The source of one field. */
  public sealed interface Source {}

  /**
   * A vector's value at the row's position, untouched.
   *
   * @param nullable whether Spark asks the vector for nulls
   * @param unchecked whether generated code then writes the value without looking at the answer, as
   *     it does after a filter
   */
  public record Passed(int vector, boolean nullable, boolean unchecked) implements Source {}

  /** Spark's own code puts the value in its row. */
  public record Computed() implements Source {}

  /** One value for all rows, of a type that {@link RowRecipe#mayBeConstant may be constant}. */
  public record Constant(@Nullable Object value) implements Source {}

  public static boolean mayBeConstant(Shape shape) {
    return shape.kind().isFixed() || shape.kind() == Kind.BYTES || shape.kind() == Kind.NULL;
  }

  /** Whether each untouched field has the same type in the rows that it comes from. */
  public boolean keepsTypes(StructType input, StructType output) {
    return IntStream.range(0, output.length())
        .allMatch(
            i ->
                !(fields.get(i) instanceof Passed field)
                    || (field.vector < input.length()
                        && DataType.equalsStructurally(
                            input.fields()[field.vector].dataType(),
                            output.fields()[i].dataType(),
                            false)));
  }

  /** The ordinals of the fields with one kind of source. */
  public int[] ordinalsOf(Class<? extends Source> kind) {
    return IntStream.range(0, fields.size()).filter(i -> kind.isInstance(fields.get(i))).toArray();
  }
}
