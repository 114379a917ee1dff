package io.rowview.engine.splice;

import io.rowview.engine.column.Kind;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.RecentlyUsed;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;

/**
 * Writes adjacent fields of a row that Spark is building, with the bytes that Spark's own code
 * would give them. That code makes an object of each value, and copies each by itself. This moves
 * the fields' words, and then all values of variable length that lie together at once.
 *
 * <p>The steps of a {@link FieldCopy} are chained as method handles. The JVM compiles a handle that
 * is called often for its own arguments, which takes a third of the time of a loop over the fields.
 */
public final class Splice implements BiPredicate<UnsafeRowWriter, InternalRow> {
  /** The JIT compiler stops inlining at about so many steps. */
  private static final int MOST_STEPS = 20;

  private static final int MOST_KEPT = 100;

  /** Each task makes its projections anew, and a new handle would have to be compiled again. */
  private static final RecentlyUsed<List<Object>, Splice> KNOWN = new RecentlyUsed<>();

  private final int lastSource;
  private final MethodHandle[] chains;

  private Splice(List<SplicedField> fields, int first, int width) {
    lastSource = fields.stream().mapToInt(SplicedField::source).max().orElseThrow();
    List<MethodHandle> made = new ArrayList<>();
    for (int from = 0, count; from < fields.size(); from += count) {
      int leftInBitmapWord = Long.SIZE - (first + from) % Long.SIZE;
      count = Math.min(fields.size() - from, Math.min(MOST_STEPS, leftInBitmapWord));
      made.add(chain(List.copyOf(fields.subList(from, from + count)), first + from, width));
    }
    chains = made.toArray(MethodHandle[]::new);
  }

  /** The fields become those from {@code first} on, in a row of {@code width}. */
  public static Splice of(List<SplicedField> fields, int first, int width) {
    return KNOWN.get(
        List.of(List.copyOf(fields), first, width),
        unused -> new Splice(fields, first, width),
        MOST_KEPT);
  }

  /**
   * Returns false if Spark's code must write these fields, and then leaves the writer fit for that.
   */
  @Override
  public boolean test(UnsafeRowWriter writer, InternalRow source) {
    if (!(source instanceof UnsafeRow row) || lastSource >= row.numFields()) {
      return false;
    }
    int cursor = writer.cursor();
    try {
      for (MethodHandle chain : chains) {
        if (!(boolean) chain.invokeExact(writer, row)) {
          writer.increaseCursor(cursor - writer.cursor());
          return false;
        }
      }
      return true;
    } catch (Throwable failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  private static MethodHandle chain(List<SplicedField> fields, int first, int width) {
    MethodHandle chain = step("of", 0, UnsafeRow.calculateBitSetWidthInBytes(width));
    for (int i = 0; i < fields.size(); i++) {
      chain = MethodHandles.filterReturnValue(chain, stepOf(fields.get(i), first + i));
    }
    return MethodHandles.filterReturnValue(chain, step("finish", 1, first, fields));
  }

  private static MethodHandle stepOf(SplicedField field, int target) {
    Kind kind = field.kind();
    int source = field.source();
    boolean mayBeNull = field.mayBeNull();
    return switch (kind) {
      case BOOLEAN -> step("bool", 1, source, target, mayBeNull);
      case WIDE_DECIMAL -> step("wide", 1, source, target, mayBeNull, field.precision());
      default ->
          kind.isFixed()
              ? step("fixed", 1, source, target, mayBeNull, -1L >>> (-kind.width() * Byte.SIZE))
              : step("variable", 1, source, target, mayBeNull, kind == Kind.BYTES);
    };
  }

  private static MethodHandle step(String name, int position, Object... constants) {
    try {
      Method method =
          Arrays.stream(FieldCopy.class.getDeclaredMethods())
              .filter(found -> found.getName().equals(name))
              .findFirst()
              .orElseThrow();
      return MethodHandles.insertArguments(
          MethodHandles.lookup().unreflect(method), position, constants);
    } catch (IllegalAccessException impossible) {
      throw new LinkageError(name, impossible);
    }
  }
}
