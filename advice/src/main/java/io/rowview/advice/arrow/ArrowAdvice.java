package io.rowview.advice.arrow;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/** The hook on the measuring of a column that Spark fills for Python. */
public final class ArrowAdvice implements AdvicePackage {
  /** Spark 3.5 limits a batch by its rows alone. */
  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
                "org.apache.spark.sql.execution.arrow.ArrowFieldWriter",
                "getSizeInBytes()I",
                StructSize.class,
                Patch.ARROW)
            .exceptOn("v3_5"));
  }

  @Override
  public Map<Patch, Map<String, String>> certifyResults() {
    return Map.of(Patch.ARROW, SizeResults.results());
  }
}
