package io.rowview.engine.splice;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** The oracle is the projection that Spark generates for the same fields. */
class SpliceTest {
  /** Some fields of random rows, which are written between two strings of the writer's own. */
  private static final class Choice {
    static final UTF8String OWN = UTF8String.fromString("own");

    final RandomData data;
    final List<InternalRow> rows;
    final List<SplicedField> fields = new ArrayList<>();
    final List<Expression> expressions = new ArrayList<>();
    final int first;

    Choice(long seed) {
      data = new RandomData(seed, DataTypes.NullType);
      Random random = data.random();
      StructType schema = new StructType();
      for (int least = data.oneOf(1, 5, 70, 140); schema.length() < least; ) {
        for (StructField field : data.schema().fields()) {
          schema = schema.add("f" + schema.length(), field.dataType(), field.nullable());
        }
      }
      rows = RandomData.unsafe(schema, data.rows(schema, 40));
      first = data.oneOf(1, 2, 63);
      IntStream.range(0, first)
          .forEach(i -> expressions.add(new Literal(OWN, DataTypes.StringType)));
      boolean inOrder = random.nextBoolean();
      for (int i = random.nextInt(schema.length()); i < schema.length(); i++) {
        int source = inOrder || random.nextInt(3) > 0 ? i : random.nextInt(schema.length());
        StructField field = schema.fields()[source];
        fields.add(SplicedField.of(field.dataType(), source, field.nullable()).orElseThrow());
        expressions.add(new BoundReference(source, field.dataType(), field.nullable()));
      }
      expressions.add(new Literal(OWN, DataTypes.StringType));
    }

    Splice splice() {
      return Splice.of(fields, first, expressions.size());
    }

    /** Nothing if the splice leaves the fields to Spark. The buffer has an earlier row's bytes. */
    Optional<UnsafeRow> written(BiPredicate<UnsafeRowWriter, InternalRow> splice, InternalRow row) {
      UnsafeRowWriter writer = new UnsafeRowWriter(expressions.size(), data.oneOf(0, 4000));
      Arrays.fill(writer.getBuffer(), (byte) -1);
      writer.reset();
      writer.zeroOutNullBytes();
      IntStream.range(0, first).forEach(i -> writer.write(i, OWN));
      int cursor = writer.cursor();
      if (!splice.test(writer, row)) {
        assertThat(writer.cursor()).isEqualTo(cursor);
        return Optional.empty();
      }
      writer.write(expressions.size() - 1, OWN);
      return Optional.of(writer.getRow());
    }
  }

  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void writesSparksBytes(@ForAll long seed) {
    Choice choice = new Choice(seed);
    UnsafeProjection stock = Expressions.projection(choice.expressions);
    Splice splice = choice.splice();

    for (InternalRow row : choice.rows) {
      UnsafeRow inPage = inPage((UnsafeRow) row);
      assertThat(choice.written(splice, choice.data.oneOf(row, inPage))).contains(stock.apply(row));
    }
  }

  @Property(tries = 100, seed = "2", shrinking = ShrinkingMode.OFF)
  void leavesToSparkAnyRowWhoseCopyWouldDiffer(@ForAll long seed) {
    Choice choice = new Choice(seed);
    Random random = choice.data.random();
    Splice splice = choice.splice();
    UnsafeProjection stock = Expressions.projection(choice.expressions);

    for (InternalRow sound : choice.rows) {
      for (int i = 0; i < 20; i++) {
        UnsafeRow row = (UnsafeRow) sound.copy();
        ((byte[]) row.getBaseObject())[random.nextInt(row.getSizeInBytes())] ^=
            (byte) (1 << random.nextInt(8));
        choice
            .written(splice, row)
            .filter(unused -> holdsSoundCollections(row, choice))
            .ifPresent(spliced -> assertThat(spliced).isEqualTo(stock.apply(row)));
      }
    }
  }

  @Property(tries = 50, seed = "3", shrinking = ShrinkingMode.OFF)
  void writesSparksNulls(@ForAll long seed) {
    Choice choice = new Choice(seed);
    UnsafeProjection stock =
        Expressions.projection(
            choice.expressions.stream()
                .map(
                    field -> field instanceof Literal ? field : new Literal(null, field.dataType()))
                .toList());

    assertThat(
            choice.written(
                new NullSplice(choice.fields, choice.first, choice.expressions.size()), null))
        .contains(stock.apply(null));
  }

  @Example
  void leavesToSparkOtherRowsAndADecimalWithTooManyDigits() {
    UnsafeRowWriter source = new UnsafeRowWriter(1);
    source.reset();
    source.write(0, Decimal.apply("100000000000000000000"), 21, 0);
    IntFunction<Splice> ofDigits =
        digits ->
            Splice.of(
                List.of(SplicedField.of(new DecimalType(digits, 0), 0, true).orElseThrow()), 0, 1);
    UnsafeRowWriter writer = new UnsafeRowWriter(1);
    writer.reset();

    assertThat(ofDigits.apply(20).test(writer, source.getRow())).isFalse();
    assertThat(ofDigits.apply(21).test(writer, new GenericInternalRow(1))).isFalse();
    assertThat(ofDigits.apply(21).test(writer, source.getRow())).isTrue();
  }

  /** Spark looks into an array or a map only by assertions, which are on in tests alone. */
  private static boolean holdsSoundCollections(UnsafeRow row, Choice choice) {
    try {
      choice.expressions.stream()
          .filter(field -> !(field.dataType() instanceof DecimalType))
          .forEach(field -> field.eval(row));
      return true;
    } catch (AssertionError unsound) {
      return false;
    }
  }

  /** As a sorter holds it. */
  private static UnsafeRow inPage(UnsafeRow row) {
    long[] page = new long[row.getSizeInBytes() / Long.BYTES + 1];
    long offset = (long) Platform.LONG_ARRAY_OFFSET + Integer.BYTES;
    row.writeToMemory(page, offset);
    UnsafeRow moved = new UnsafeRow(row.numFields());
    moved.pointTo(page, offset, row.getSizeInBytes());
    return moved;
  }
}
