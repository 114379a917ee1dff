package io.rowview.plan.rewrite;

import io.rowview.engine.splice.NullSplice;
import io.rowview.engine.splice.Splice;
import io.rowview.engine.splice.SpliceWatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;

/**
 * The source of a stage's class with the same fields, in which splices write the {@link
 * RidingFields}. It builds the rows that Spark's class builds, and hands them on in the same way.
 */
public final class SplicedVariant {
  /** A field with the {@link #splices}, as {@code BiPredicate}s. */
  public static final String SPLICES = "rowview_splices";

  /** A field with a {@code LongConsumer}, which counts the spans that are left to Spark's code. */
  public static final String FALLBACKS = "rowview_fallbacks";

  /** A field of a verified variant, with a {@link SpliceWatcher}. */
  public static final String WATCHER = "rowview_watcher";

  private static final String COUNT = FALLBACKS + ".accept(1L); ";
  private static final String ROW = "rowview_row";
  private static final String VALUE = "rowview_value";
  private static final String FLAG = "rowview_null";

  /** All that is kept of it. A stage's tokens take many times the room of its source. */
  public record Rewritten(String source, List<BiPredicate<UnsafeRowWriter, InternalRow>> splices) {}

  private final Code code;
  private final Edits edits;
  private final List<BiPredicate<UnsafeRowWriter, InternalRow>> splices = new ArrayList<>();

  private SplicedVariant(Code code) {
    this.code = code;
    this.edits = new Edits(code);
  }

  /**
   * Nothing if no fields are worth it. A verified variant keeps Spark's statements, and runs them
   * after each splice.
   *
   * @throws RuntimeException with what stands in the way, if there are such fields
   */
  public static Optional<Rewritten> of(String source, boolean verified) {
    Code code = new Code(source);
    RidingFields riding = new RidingFields(code);
    if (riding.spans().isEmpty()) {
      return Optional.empty();
    }
    Takeover.requirePossible(code);
    SplicedVariant variant = new SplicedVariant(code);
    riding.spans().stream()
        .flatMap(span -> span.fields().get(0).value().origin().reads())
        .map(FieldOrigin.Read::row)
        .distinct()
        .forEach(variant::keepSparksCodeForOtherRows);
    for (RidingFields.Span span : riding.spans()) {
      variant.replace(span, verified);
    }
    if (!verified) {
      riding.needlessDefinitions().stream()
          .flatMap(definition -> definition.ranges().stream())
          .forEach(range -> variant.edits.replace(range, ""));
    }
    variant.edits.addMember("java.util.function.BiPredicate[] " + SPLICES + ";");
    variant.edits.addMember("java.util.function.LongConsumer " + FALLBACKS + ";");
    variant.edits.addMember("java.util.function.ObjIntConsumer " + WATCHER + ";");
    return Optional.of(new Rewritten(variant.edits.source(), List.copyOf(variant.splices)));
  }

  /**
   * A source's own rows need not be unsafe ones, and may fail in a getter. Only Spark's code makes
   * each read at the moment at which stock would. The rows that a join reads are unsafe ones.
   */
  private void keepSparksCodeForOtherRows(String row) {
    for (int place : Variables.assignmentsOf(code, row)) {
      Map<String, String> names = new HashMap<>();
      int from =
          code.match(place - 1, "InternalRow #row = ( InternalRow ) #input . next ( ) ;", names);
      if (from >= 0
          && Variables.assignedTo(code, names.getOrDefault("#input", "")).contains("inputs")) {
        int close = code.partner(code.opener(place));
        int stop = close - InputLoop.ROW_STOP.split(" ", -1).length;
        Code.Range body =
            new Code.Range(from, code.match(stop, InputLoop.ROW_STOP) >= 0 ? stop : close);
        Unproved.unless(!code.at(body).contains("return"), "a return that leaves a row's code");
        edits.insert(
            from,
            "if (!("
                + row
                + " instanceof UnsafeRow)) { rowview_other_"
                + row
                + "("
                + row
                + "); } else {");
        edits.insert(body.to(), "}");
        edits.addMember(
            "void rowview_other_"
                + row
                + "(InternalRow "
                + row
                + ") throws java.io.IOException { "
                + COUNT
                + code.textOf(body)
                + "}");
      }
    }
  }

  private void replace(RidingFields.Span span, boolean verified) {
    String spliced =
        statementFor(span, span.fields().stream().map(field -> field.value().origin()).toList());
    IntFunction<String> tell = step -> WATCHER + ".accept(" + span.writer() + ", " + step + "); ";
    edits.replace(
        span.range(),
        verified
            ? (tell.apply(SpliceWatcher.BEGUN) + spliced + tell.apply(SpliceWatcher.SPLICED))
                + (code.textOf(span.range()) + tell.apply(SpliceWatcher.WRITTEN_BY_SPARK))
            : spliced);
  }

  /** The origins are those of the span's fields, after the same choices. */
  private String statementFor(RidingFields.Span span, List<FieldOrigin> origins) {
    if (origins.get(0) instanceof FieldOrigin.Choice first) {
      List<FieldOrigin.Choice> choices =
          origins.stream().map(FieldOrigin.Choice.class::cast).toList();
      return ("if (" + String.join(" ", first.condition()) + ") { ")
          + statementFor(span, choices.stream().map(FieldOrigin.Choice::then).toList())
          + "} else { "
          + statementFor(span, choices.stream().map(FieldOrigin.Choice::otherwise).toList())
          + "} ";
    }
    int ordinal = span.fields().get(0).write().ordinal();
    String call = SPLICES + "[" + splices.size() + "].test(" + span.writer() + ", ";
    List<FieldOrigin.Read> reads = origins.stream().flatMap(FieldOrigin::reads).toList();
    if (reads.isEmpty()) {
      splices.add(new NullSplice(span.spliced(), ordinal, span.width()));
      return call + "null); ";
    }
    String bySpark = "rowview_by_spark_" + splices.size();
    splices.add(
        Splice.of(reads.stream().map(FieldOrigin.Read::field).toList(), ordinal, span.width()));
    edits.addMember(
        IntStream.range(0, reads.size())
            .mapToObj(i -> sparksStatements(reads.get(i), span.fields().get(i).write()))
            .collect(
                Collectors.joining(
                    "", "void " + bySpark + "(InternalRow " + ROW + ") { " + COUNT, "}")));
    String row = reads.get(0).row();
    return "if (!" + call + row + ")) { " + bySpark + "(" + row + "); } ";
  }

  private String sparksStatements(FieldOrigin.Read read, FieldWrite write) {
    Map<String, String> renamed = new HashMap<>(Map.of(write.value(), VALUE));
    renamed.put(write.flag(), read.field().mayBeNull() ? FLAG : "false");
    String asked = read.asksNull() ? ROW + ".isNullAt(" + read.field().source() + ")" : "false";
    return ("{ boolean " + FLAG + " = " + asked + "; ")
        + (CodeGenerator.javaType(read.type()) + " " + VALUE + " = " + FLAG + " ? ")
        + (CodeGenerator.defaultValue(read.type(), false)
            + " : "
            + ROW
            + String.join(" ", read.read())
            + "; ")
        + code.at(write.range()).stream()
            .map(token -> renamed.getOrDefault(token, token))
            .collect(Collectors.joining(" "))
        + " }\n";
  }
}
