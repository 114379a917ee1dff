package io.rowview.advice.delta.version;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** What the function of Delta's operator for constraints has captured. */
public interface DeltaGeneration {
  /** One expression for each constraint. Not bound. */
  List<Expression> checksOf(Object function);

  /** The fields of the rows that it checks. */
  List<Attribute> inputOf(Object function);
}
