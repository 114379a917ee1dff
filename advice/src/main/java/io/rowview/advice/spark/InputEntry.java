package io.rowview.advice.spark;

import io.rowview.advice.spark.hook.InputGate;
import io.rowview.advice.spark.write.V2Writes;
import io.rowview.advice.spark.write.WritePath;

/** Leads a write task's input to the write path. */
public record InputEntry(RunningSpark spark) implements InputGate {
  @Override
  public void beforeCompute(Object rdd) {
    if (WritePath.concerns(spark.writes(), rdd)) {
      spark.writePath().beforeCompute(rdd);
    }
  }

  @Override
  public void functionRead(Object function) {
    spark.writePath().functionRead(function);
  }

  @Override
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    return spark.writePath().takeInput(description, rows, concurrentWriters);
  }

  @Override
  public boolean writeAll(Object dataWriter, Object rows) {
    return spark.writePath().writeAll(dataWriter, rows);
  }

  @Override
  public void v2FunctionRead(Object function) {
    spark.v2Writes().functionRead(function);
  }

  @Override
  public Object takeV2Input(Object writingTask, Object factory, Object rows) {
    return spark.v2Writes().takeInput(writingTask, factory, rows);
  }

  @Override
  public Object v2Result(Object rows, Object result) {
    return V2Writes.resultOf(rows, result);
  }
}
