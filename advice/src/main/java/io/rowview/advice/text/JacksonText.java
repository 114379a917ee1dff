package io.rowview.advice.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.rowview.engine.format.text.JsonQuoting;
import io.rowview.engine.format.text.StockText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonGenerator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The JSON of single values, by Spark's own generator. */
record JacksonText(JSONOptions options) implements StockText {
  private static final int BEFORE_VALUE = "{\"v\":".length();

  @Override
  public Function<InternalRow, String> of(DataType type) {
    return new Function<>() {
      private final StringWriter json = new StringWriter();

      /** Absent after a failure, which leaves a generator in the middle of its object. */
      private @Nullable JacksonGenerator sound;

      @Override
      public String apply(InternalRow row) {
        JacksonGenerator generator =
            sound != null
                ? sound
                : new JacksonGenerator(SparkTextFile.oneField(type), json, options);
        sound = null;
        StringBuffer text = json.getBuffer();
        text.setLength(0);
        generator.write(row);
        generator.flush();
        sound = generator;
        return text.substring(BEFORE_VALUE, text.length() - 1);
      }
    };
  }

  /** For a type whose JSON is a string. */
  Function<InternalRow, String> unquotedOf(DataType type) {
    JsonFactory parsers = new JsonFactory();
    return of(type)
        .andThen(
            json -> {
              try (JsonParser parser = parsers.createParser(json)) {
                return Objects.requireNonNull(parser.nextTextValue(), "the JSON is no string");
              } catch (IOException failure) {
                throw new UncheckedIOException(failure);
              }
            });
  }

  /**
   * Jackson has no fingerprint, since builds of one Spark bring different ones. So its habits are
   * tried.
   */
  @SuppressWarnings("FloatingPointLiteralPrecision") // Java 17 prints these with needless digits.
  boolean isAsImitated() {
    String characters =
        IntStream.range(0, 0x80).mapToObj(Character::toString).collect(joining())
            + "\u00E9\u2028\uD83D\uDE00";
    return textOf(DataTypes.StringType, UTF8String.fromString(characters))
            .equals(JsonQuoting.quote(characters))
        && textOf(DataTypes.DoubleType, 2e23).equals(Double.toString(2e23))
        && textOf(DataTypes.FloatType, 1.1e10f).equals(Float.toString(1.1e10f))
        && textOf(DataTypes.createDecimalType(9, 9), Decimal.apply(10L, 9, 9)).equals("1.0E-8");
  }

  private String textOf(DataType type, Object value) {
    return of(type).apply(new GenericInternalRow(new Object[] {value}));
  }
}
