package io.rowview.plan.rewrite;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Writes the source of a variant: a stage's class with the same fields, less the code of the
 * untouched columns, and with a call to a receiver where it handed on a row. A needless read loses
 * its declaration, so a variant that still used its value would not compile.
 *
 * <p>A variant cannot see our classes, so it calls the JDK's interfaces.
 */
public final class Variant {
  /** A field with an {@code ObjIntConsumer} for each output, which takes a row and its index. */
  public static final String RECEIVERS = "rowview_receivers";

  /**
   * A field with an {@code IntConsumer} for each output. It is called when the loop leaves a batch,
   * with the index of the row that has failed, or -1.
   */
  public static final String FLUSHERS = "rowview_flushers";

  /** A field of a verified variant: a {@code Consumer} of each row as Spark builds it. */
  public static final String STOCK_ROWS = "rowview_stock_rows";

  private static final String INDEX = "rowview_index";

  /** How many of the needless reads Spark would have made by now, for a row not yet handed on. */
  private static final String READS = "rowview_reads";

  private final Code code;
  private final Edits edits;

  private Variant(Code code) {
    this.code = code;
    this.edits = new Edits(code);
  }

  /**
   * The verified variant is the other one with some statements added, which build Spark's whole row
   * of the same computed values.
   */
  static String of(Code code, List<OutputStatement> outputs, boolean verified) {
    Variant variant = new Variant(code);
    for (int i = 0; i < outputs.size(); i++) {
      OutputStatement output = outputs.get(i);
      List<VectorRead> needless = output.needlessReads();
      if (!output.loop.isOverRows()) {
        variant.divert(output, i, needless);
      }
      if (verified) {
        variant.addStockRows(output, i, needless);
      }
      variant.dropUntouched(output, needless);
    }
    variant.edits.addMember("java.util.function.ObjIntConsumer[] " + RECEIVERS + ";");
    variant.edits.addMember("java.util.function.IntConsumer[] " + FLUSHERS + ";");
    variant.edits.addMember("java.util.function.Consumer " + STOCK_ROWS + ";");
    variant.edits.addMember("int " + INDEX + ", " + READS + ";");
    return variant.edits.source();
  }

  private void divert(OutputStatement output, int number, List<VectorRead> needless) {
    String leave = "rowview_leave_" + number + "()";
    edits.insert(output.loop.statement.from(), "try {");
    edits.insert(output.loop.body.from(), INDEX + " = " + output.loop.index() + ";");
    edits.insert(output.loop.statement.to(), INDEX + " = -1; } finally { " + leave + "; }");
    edits.replace(
        output.statement,
        READS
            + " = 0; "
            + RECEIVERS
            + "["
            + number
            + "].accept("
            + rowOf(output)
            + ", "
            + INDEX
            + ");");
    // If the row has failed, one of the reads that Spark had made by then may have failed first.
    StringBuilder reads = new StringBuilder();
    for (int i = 0; i < needless.size(); i++) {
      reads.append("if (" + READS + " == " + i + ") return; " + textOf(output, needless.get(i)));
    }
    String flush = FLUSHERS + "[" + number + "].accept(" + INDEX + ");";
    edits.addMember(
        "void "
            + leave
            + " { "
            + flush
            + " int "
            + output.loop.index()
            + " = "
            + INDEX
            + "; "
            + reads
            + "}");
  }

  private void dropUntouched(OutputStatement output, List<VectorRead> needless) {
    output.untouched.forEach(field -> edits.replace(field.range(), ""));
    if (output.untouched.size() == output.row.fields.size()) {
      edits.replace(output.row.preamble, "");
    }
    for (int i = 0; i < needless.size(); i++) {
      List<Code.Range> declarations = output.declarationsOf(needless.get(i)).toList();
      declarations.forEach(declaration -> edits.replace(declaration, ""));
      edits.insert(declarations.get(declarations.size() - 1).from(), READS + " = " + (i + 1) + ";");
    }
  }

  /** Spark's statements get writers of their own, so the variant's row has nothing of theirs. */
  private void addStockRows(OutputStatement output, int number, List<VectorRead> needless) {
    String swap = "rowview_swap_" + number + "()";
    edits.insert(
        output.row.preamble.from(),
        "{ "
            + needless.stream().map(read -> textOf(output, read)).collect(joining())
            + (swap + "; ")
            + code.textOf(new Code.Range(output.row.preamble.from(), output.statement.from()))
            + (STOCK_ROWS + ".accept(" + rowOf(output) + "); ")
            + (swap + "; }"));
    List<String> writers =
        output.row.writers.stream()
            .sorted(Comparator.comparingInt(writer -> depthOf(writer, output.row.writers)))
            .toList();

    StringBuilder make = new StringBuilder();
    StringBuilder restore = new StringBuilder();
    for (int i = 0; i < writers.size(); i++) {
      List<String> made = Variables.assignedTo(code, writers.get(i));
      String type = String.join("", made.subList(1, made.indexOf("(")));
      make.append(writers.get(i) + " = " + String.join(" ", made) + "; ");
      restore.append(writers.get(i) + " = (" + type + ") rowview_next[" + i + "]; ");
    }
    String spare = "rowview_spare_" + number;
    edits.addMember("Object[] " + spare + ";");
    edits.addMember(
        ("void " + swap + " { Object[] rowview_next = " + spare + "; ")
            + (spare + " = new Object[] {" + String.join(", ", writers) + "}; ")
            + ("if (rowview_next == null) { " + make + "} else { " + restore + "} }"));
  }

  /** A nested writer is made of its parent, whose buffer it shares. */
  private int depthOf(String writer, Set<String> writers) {
    return Variables.assignedTo(code, writer).stream()
        .filter(writers::contains)
        .mapToInt(parent -> depthOf(parent, writers) + 1)
        .sum();
  }

  private static String rowOf(OutputStatement output) {
    return output.writer + ".getRow()";
  }

  private String textOf(OutputStatement output, VectorRead read) {
    return output.declarationsOf(read).map(code::textOf).collect(joining());
  }
}
