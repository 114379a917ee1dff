package io.rowview.advice.spark.v4_3;

import io.rowview.advice.spark.v4_0.Spark40;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import scala.Tuple2;

/** Spark 4.3, which chooses between two compilers of generated code. */
@Serves({Patch.VIEWS, Patch.SPLICE})
public final class Spark43 extends Spark40 {
  private static final String COMPILER =
      "org.apache.spark.sql.catalyst.expressions.codegen.CodeCompiler";
  private static final HostMethod CHOOSE = HostMethod.of(COMPILER, "active");
  private static final HostMethod COMPILE = HostMethod.of(COMPILER, "compile");

  @Override
  public GeneratedClass compileUncached(CodeAndComment code) {
    Object compiler = CHOOSE.call(CHOOSE.owner(), code);
    return (GeneratedClass) ((Tuple2<?, ?>) COMPILE.call(compiler, code))._1();
  }
}
