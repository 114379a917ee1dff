package io.rowview.advice.decode;

import io.rowview.engine.decode.Assembly;
import io.rowview.engine.decode.Buffers;
import io.rowview.engine.decode.ScanVector;
import io.rowview.engine.decode.VectorCopy;
import io.rowview.plan.vector.HeapVector;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** One call in which Spark's reader would assemble a struct, list or map for its batch. */
final class AssemblyCall implements ReaderCall {
  private final ParquetColumn column;
  private final @Nullable HeapVector vector;
  private final boolean repeats;
  private final @Nullable HeapVector repetitions;
  private final @Nullable HeapVector definitions;
  private @Nullable VectorCopy copy;

  AssemblyCall(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions) {
    this.column = (ParquetColumn) column;
    this.vector = HeapVector.of(vector);
    this.repeats = repetitions != null;
    this.repetitions = HeapVector.of(repetitions);
    this.definitions = HeapVector.of(definitions);
  }

  @Override
  public boolean decode(Buffers buffers, boolean intoCopies) {
    if (vector == null
        || definitions == null
        || !(definitions.values() instanceof int[] levels)
        || definitions.appended() > levels.length
        || (repeats && (repetitions == null || repetitions.appended() != definitions.appended()))) {
      return false;
    }
    Assembly assembly =
        new Assembly(
            repetitions == null ? null : (int[]) repetitions.values(),
            levels,
            definitions.appended(),
            column.repetitionLevel(),
            column.definitionLevel());
    copy = intoCopies ? new VectorCopy(vector) : null;
    ScanVector target = copy == null ? vector : copy;
    if (column.sparkType() instanceof ArrayType || column.sparkType() instanceof MapType) {
      return assembly.fillCollection(target, buffers);
    }
    assembly.fillStruct(target);
    return true;
  }

  @Override
  public void commit() {}

  @Override
  public boolean matchesSpark() {
    return copy != null && copy.matchesOriginal(copy.appended());
  }
}
