package io.rowview.advice.parse;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The advice that is inlined into Spark's readers of CSV and JSON. */
@SuppressWarnings("UnusedVariable") // An assignment is inlined, and replaces Spark's own value.
final class ParseHooks {
  private ParseHooks() {}

  /** A stream's file sink has no RDD that writes, so a scan of text is prepared in any task. */
  static final class Compute {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object rdd) {
      Gates.to(ParseGate.class).beforeCompute(rdd);
    }
  }

  static final class ReadFile {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Object hadoop,
        @Advice.Argument(1) Object split,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object rows) {
      rows = Gates.to(ParseGate.class).linesOpened(rows, hadoop, split);
    }
  }

  static final class ParseStream {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Object enter(
        @Advice.Argument(0) Object stream,
        @Advice.Argument(1) Object parser,
        @Advice.Argument(2) Object headerChecker,
        @Advice.Argument(3) Object schema) {
      return Gates.to(ParseGate.class).parseStream(stream, parser, headerChecker, schema);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter @Nullable Object ours,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object rows) {
      if (ours != null) {
        rows = ours;
      }
    }
  }

  /** An expression comes with its task, and makes its parser when it is first evaluated. */
  static final class LazyParser {
    @Advice.OnMethodExit
    static void exit(
        @Advice.FieldValue(value = "parser", readOnly = false, typing = DYNAMIC) Object field,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object parser) {
      parser = Gates.to(ParseGate.class).parserMade(parser);
      field = parser;
    }
  }

  /** The function that tokenizes a partition's lines for inference, and for nothing else. */
  static final class InferCsv {
    @Advice.OnMethodEnter
    static Object enter(
        @Advice.Argument(0) Object options,
        @Advice.Argument(value = 2, readOnly = false, typing = DYNAMIC) Object lines) {
      lines = Gates.to(ParseGate.class).linesToInferFrom(options, lines);
      return lines;
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter Object lines,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object tokens) {
      tokens = Gates.to(ParseGate.class).tokensToInferFrom(lines, tokens);
    }
  }

  static final class InferJson {
    @Advice.OnMethodEnter
    static void enter(@Advice.AllArguments(readOnly = false, typing = DYNAMIC) Object[] arguments) {
      arguments = Gates.to(ParseGate.class).jsonToInferFrom(arguments);
    }
  }
}
