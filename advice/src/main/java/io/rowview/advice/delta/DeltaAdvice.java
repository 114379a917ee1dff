package io.rowview.advice.delta;

import io.rowview.advice.delta.hook.DeltaGate;
import io.rowview.advice.delta.hook.DeltaHooks;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/** The hooks on Delta Lake's own write task. */
public final class DeltaAdvice implements AdvicePackage {
  static final String PACKAGE = "org.apache.spark.sql.delta.";
  private static final String TASK = PACKAGE + "files.DeltaFileFormatWriter$";

  @Override
  public Library library() {
    return Library.DELTA;
  }

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(DeltaGate.class, DeltaEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(TASK, "executeTask", DeltaHooks.ObserveDeltaTask.class),
        new Hook(TASK, "executeTask", DeltaHooks.ExecuteDeltaTask.class, Patch.DELTA),
        new Hook(TASK, "$deserializeLambda$", DeltaHooks.FunctionRead.class, Patch.DELTA));
  }

  @Override
  public Map<String, String> certifySession() {
    return DeltaCases.SESSION;
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return DeltaCases.all();
  }
}
