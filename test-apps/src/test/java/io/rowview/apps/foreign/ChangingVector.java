package io.rowview.apps.foreign;

import io.rowview.apps.faults.Saboteur;
import org.apache.arrow.vector.ValueVector;
import org.apache.spark.sql.vectorized.ArrowColumnVector;

/** A third party's vector, whose getters don't give what its Arrow buffers hold. */
public final class ChangingVector extends ArrowColumnVector {
  public ChangingVector(ValueVector vector) {
    super(vector);
  }

  @Override
  public long getLong(int row) {
    return super.getLong(row) + (Saboteur.strikes(Saboteur.Bug.MISREAD_VECTOR) ? 2 : 1);
  }
}
