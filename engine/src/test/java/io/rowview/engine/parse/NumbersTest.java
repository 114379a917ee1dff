package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** Numbers are read as the JDK reads them. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class NumbersTest {
  private static final int EACH_TRY = 500;

  @Property(tries = 300, seed = "1")
  void roundsDoublesAndFloatsAsTheJdkDoes(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < EACH_TRY; i++) {
      String text = i % 2 == 0 ? numeral(random, 25, 330) : nearlyHalfway(random);
      assertThat(parsed(DataTypes.DoubleType, text)).as(text).contains(Double.valueOf(text));
      parsed(DataTypes.FloatType, text)
          .ifPresent(value -> assertThat(value).as(text).isEqualTo(Float.valueOf(text)));
    }
  }

  @Property(tries = 200, seed = "2")
  void scalesDecimalsAsTheJdkDoesAndTakesNoneThatIsTooLong(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < EACH_TRY; i++) {
      int precision = 1 + random.nextInt(38);
      int scale = random.nextInt(precision + 1);
      String text = numeral(random, precision + 2, 12);
      BigDecimal exact = new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP);
      assertThat(parsed(DataTypes.createDecimalType(precision, scale), text))
          .as("%s as decimal(%d, %d)", text, precision, scale)
          .map(value -> ((Decimal) value).toJavaBigDecimal())
          .isEqualTo(Optional.of(exact).filter(value -> value.precision() <= precision));
    }
  }

  @Test
  void takesWholeNumbersUpToTheLimitsOfTheirType() {
    assertThat(parsed(DataTypes.ByteType, "-128")).contains(Byte.MIN_VALUE);
    assertThat(parsed(DataTypes.ShortType, "32767")).contains(Short.MAX_VALUE);
    assertThat(parsed(DataTypes.IntegerType, "-2147483648")).contains(Integer.MIN_VALUE);
    assertThat(parsed(DataTypes.LongType, "-9223372036854775808")).contains(Long.MIN_VALUE);
    assertThat(parsed(DataTypes.ByteType, "128")).isEmpty();
    assertThat(parsed(DataTypes.IntegerType, "2147483648")).isEmpty();
    assertThat(
            Stream.of(
                "9223372036854775808",
                "-9223372036854775809",
                "18446744073709551617",
                "1.0",
                "1e2",
                "-",
                ""))
        .allMatch(text -> parsed(DataTypes.LongType, text).isEmpty());
  }

  @Test
  void leavesOutAFloatThatTwoRoundingsWouldGetWrong() {
    assertThat(parsed(DataTypes.FloatType, "16777217.000000000001")).isEmpty();
    assertThat(parsed(DataTypes.FloatType, "16777217.1")).contains(16_777_218f);
  }

  private static Optional<Object> parsed(DataType type, String text) {
    Column column = new Column(Shape.of(new StructType().add("n", type)).orElseThrow().child(0));
    byte[] bytes = (text + "7").getBytes(US_ASCII);
    Numeral number = new Numeral();
    boolean added =
        number.scan(bytes, 0, text.length()) == text.length()
            && new ValueParser(column.shape, new ValueSettings(null, count -> {}))
                .addNumber(number, bytes, text.length(), column);
    return added
        ? Optional.of(new RowView().at(new Column[] {column}, 0).get(0, type))
        : Optional.empty();
  }

  private static String numeral(Random random, int mostDigits, int greatestExponent) {
    String alphabet =
        List.of("0123456789", "0123456789", "09", "9", "4959", "005").get(random.nextInt(6));
    StringBuilder text = new StringBuilder();
    random
        .ints(1 + random.nextInt(mostDigits), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    int point = random.nextInt(text.length());
    text.insert(point, point == 0 ? "" : ".").insert(0, random.nextBoolean() ? "-" : "");
    int exponent = random.nextInt(2 * greatestExponent) - greatestExponent;
    return random.nextBoolean() ? text.toString() : text + "E" + exponent;
  }

  /** The middle between two neighbouring doubles, to 17, 18 or 19 digits. */
  private static String nearlyHalfway(Random random) {
    double low =
        Math.scalb(
            1 + random.nextDouble(),
            random.nextBoolean() ? 53 + random.nextInt(9) : random.nextInt(2000) - 1000);
    BigDecimal middle = new BigDecimal(low).add(new BigDecimal(Math.ulp(low) / 2));
    RoundingMode side = random.nextBoolean() ? RoundingMode.UP : RoundingMode.DOWN;
    return middle.round(new MathContext(17 + random.nextInt(3), side)).toString();
  }
}
