package io.rowview.apps.faults;

import static net.bytebuddy.matcher.ElementMatchers.isSynthetic;
import static net.bytebuddy.matcher.ElementMatchers.nameEndsWith;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.not;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;
import static org.apache.commons.lang3.reflect.FieldUtils.readField;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.IntPredicate;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.spark.TaskContext;

/**
 * A second agent, which gives rowview bugs: it makes grouping confuse two keys, or spoils what
 * rowview, and nobody else, hands to parquet-java and ORC.
 */
public final class Saboteur {
  public static final String SETTING = "spark.apps.bug";
  public static final ThreadLocal<Boolean> PAGE_IS_ROWVIEWS = new ThreadLocal<>();

  /** The bugs that {@link #SETTING} can name. Those in values spoil the column {@code id}. */
  public enum Bug {
    PARQUET_PAGE,
    PARQUET_STATISTICS,
    ORC_VALUE,
    MERGED_KEYS,
    MISREAD_VECTOR,
    MISPRINTED_VIEW,
    WRONG_BOUND,
    SWAPPED_IDS,
    REVERSED_ORDER,
    DROPPED_STATEMENTS,
    DROPPED_READ,
    NARROWED_FIELD,
    /** The parser of text drops the sign of a whole number. */
    LOST_SIGN,
    /** A shuffle hashes another number than its key. */
    WRONG_PARTITION
  }

  private Saboteur() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    // The views inherit methods whose types only Spark 4 has.
    new AgentBuilder.Default(new ByteBuddy().with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE))
        .disableClassFormatChanges()
        .with(AgentBuilder.Listener.StreamWriting.toSystemError().withErrorsOnly())
        .type(nameEndsWith("$ColumnChunkPageWriter"))
        .transform(advice("writePage", Saboteur.class, "PageAdvice"))
        .type(nameEndsWith(".ColumnWriterBase"))
        .transform(advice("writePage", Saboteur.class, "ColumnAdvice"))
        .type(nameEndsWith(".LongStatistics"))
        .transform(advice("updateStats", Saboteur.class, "StatisticsAdvice"))
        .type(named("org.apache.orc.impl.WriterImpl"))
        .transform(advice("addRowBatch", Saboteur.class, "BatchAdvice"))
        .type(named("io.rowview.engine.sort.KeyTable"))
        .transform(advice("idOf", Saboteur.class, "KeyAdvice"))
        .type(nameEndsWith(".StructView"))
        .transform(advice("toString", Saboteur.class, "TextAdvice"))
        .type(named("io.rowview.engine.write.statistics.Extremes"))
        .transform(advice("find", Saboteur.class, "BoundAdvice"))
        .type(named("io.rowview.engine.decode.Unpacker"))
        .transform(advice("unpack", Saboteur.class, "UnpackAdvice"))
        .type(named("io.rowview.engine.sort.order.OrderKey"))
        .transform(advice("word", Saboteur.class, "OrderAdvice"))
        .type(named("io.rowview.plan.rewrite.Variant"))
        .transform(advice("dropUntouched", Saboteur.class, "StatementsAdvice"))
        .type(named("io.rowview.plan.rewrite.OutputStatement"))
        .transform(advice("isUsedOnlyAt", Saboteur.class, "ReadAdvice"))
        .type(named("io.rowview.plan.scan.BatchScan"))
        .transform(advice("narrowTo", Saboteur.class, "NarrowAdvice"))
        .type(named("io.rowview.engine.parse.Numeral"))
        .transform(advice("toLong", Saboteur.class, "SignAdvice"))
        .type(named("io.rowview.engine.shuffle.KeyField"))
        .transform(advice("number", Saboteur.class, "PartitionAdvice"))
        .installOn(instrumentation);
  }

  /** By name, since loading an advice class would load the classes that it is to change. */
  static AgentBuilder.Transformer advice(String method, Class<?> owner, String adviceClass) {
    return new AgentBuilder.Transformer.ForAdvice()
        .include(Saboteur.class.getClassLoader())
        .advice(
            named(method)
                .and(not(isSynthetic()))
                .and(not(named("updateStats").and(takesArguments(2)))),
            owner.getName() + "$" + adviceClass);
  }

  /**
   * Whether the task has this bug, and rowview called the method that asks, or Spark's row for it.
   */
  public static boolean strikes(Bug bug) {
    return isPlanted(bug)
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .skip(2)
                        .map(StackWalker.StackFrame::getClassName)
                        .filter(name -> !name.contains(".sql.vectorized."))
                        .findFirst())
            .filter(Saboteur::isRowviews)
            .isPresent();
  }

  public static boolean isPlanted(Bug bug) {
    TaskContext task = TaskContext.get();
    return task != null && bug.name().equals(task.getLocalProperty(SETTING));
  }

  public static boolean isRowviews(String className) {
    return className.startsWith("io.rowview.") && !className.startsWith("io.rowview.apps.");
  }

  static final class ColumnAdvice {
    @Advice.OnMethodEnter
    static void enter(@Advice.FieldValue("dataColumn") Object values) {
      PAGE_IS_ROWVIEWS.set(isRowviews(values.getClass().getName()));
    }
  }

  static final class StatisticsAdvice {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) long value) {
      if (strikes(Bug.PARQUET_STATISTICS)) {
        value++;
      }
    }
  }

  static final class PageAdvice {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.FieldValue("path") ColumnDescriptor column,
        @Advice.Argument(value = 0, readOnly = false) BytesInput page)
        throws IOException {
      if (column.getPath()[0].equals("id")
          && isPlanted(Bug.PARQUET_PAGE)
          && PAGE_IS_ROWVIEWS.get()) {
        byte[] bytes = page.toInputStream().readAllBytes();
        bytes[bytes.length - 1] ^= 1;
        page = BytesInput.from(bytes);
      }
    }
  }

  static final class BatchAdvice {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) VectorizedRowBatch batch) {
      if (strikes(Bug.ORC_VALUE)) {
        ((LongColumnVector) batch.cols[0]).vector[0]++;
      }
    }
  }

  static final class TextAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) String text) {
      if (isPlanted(Bug.MISPRINTED_VIEW)) {
        text = "view";
      }
    }
  }

  static final class BoundAdvice {
    @Advice.OnMethodExit
    @SuppressWarnings("UnusedVariable") // The assignment is inlined.
    static void exit(
        @Advice.FieldValue("least") int least,
        @Advice.FieldValue(value = "greatest", readOnly = false) int greatest) {
      if (isPlanted(Bug.WRONG_BOUND)) {
        greatest = least;
      }
    }
  }

  static final class UnpackAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(4) int[] numbers) {
      if (strikes(Bug.SWAPPED_IDS)) {
        int first = numbers[0];
        numbers[0] = numbers[1];
        numbers[1] = first;
      }
    }
  }

  static final class OrderAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) long word) {
      if (strikes(Bug.REVERSED_ORDER)) {
        word = ~word;
      }
    }
  }

  /** The row's first field loses its statements, though it is computed. */
  static final class StatementsAdvice {
    @Advice.OnMethodEnter
    @SuppressWarnings("unchecked")
    static void enter(@Advice.Argument(0) Object exit) throws IllegalAccessException {
      if (isPlanted(Bug.DROPPED_STATEMENTS)) {
        List<?> fields = (List<?>) readField(readField(exit, "row", true), "fields", true);
        List<Object> untouched = (List<Object>) readField(exit, "untouched", true);
        if (!untouched.contains(fields.get(0))) {
          untouched.add(fields.get(0));
        }
      }
    }
  }

  static final class ReadAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) boolean needless) {
      needless |= isPlanted(Bug.DROPPED_READ);
    }
  }

  static final class NarrowAdvice {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) IntPredicate needed) {
      if (isPlanted(Bug.NARROWED_FIELD)) {
        needed = needed.negate();
      }
    }
  }

  static final class KeyAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) int key) {
      if (key == 1 && strikes(Bug.MERGED_KEYS)) {
        key = 0;
      }
    }
  }

  static final class PartitionAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) long key) {
      if (isPlanted(Bug.WRONG_PARTITION)) {
        key++;
      }
    }
  }

  static final class SignAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) long value) {
      if (isPlanted(Bug.LOST_SIGN)) {
        value = Math.abs(value);
      }
    }
  }
}
