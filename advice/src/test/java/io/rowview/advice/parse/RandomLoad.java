package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.parse.ValueSettings;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A random schema and random options, and records that lie within the narrow grammar. */
final class RandomLoad {
  private static final String[] PIECES = {
    "a",
    "Zoë",
    " ",
    ",",
    ";",
    "|",
    "\"",
    "\\",
    "'",
    "\t",
    "€",
    "😀",
    "null",
    "0",
    "{",
    "/",
    "longer words"
  };
  private static final byte[][] DAMAGE =
      Stream.concat(
              Stream.of(
                      "\"", "\"\"", "\\", "\\\\", "\\\"", ",", ";", "|", "||", "~", "§", " ", "\t",
                      "\n", "\r", "\r\n", "\0", "#", "'", "-", "+", ".", "e", "E-", "0", "9", "99",
                      "5", ":", "T", "Z", "{", "}", "[", "]", "null", "true", "\\u0000", "\\ud83d",
                      "\\u00e9", "\uFEFF", "\uFFFF", "NaN")
                  .map(text -> text.getBytes(UTF_8)),
              Stream.of(0xC3, 0x80, 0xFF, 0xED, 0x1F).map(each -> new byte[] {each.byteValue()}))
          .toArray(byte[][]::new);

  final Random random;
  final Load load;
  private String separator = ",";
  private String quote = "\"";
  private String escape = "\\";
  private String lineEnd;

  RandomLoad(long seed, boolean isJson) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    load = new Load(isJson, struct(1 + random.nextInt(6), isJson ? random.nextInt(4) : 0));
    lineEnd = oneOf("\n", "\n", "\r\n");
    load.with("mode", oneOf("PERMISSIVE", "PERMISSIVE", "PERMISSIVE", "DROPMALFORMED", "FAILFAST"));
    sometimes("timeZone", "America/Los_Angeles", "+05:30", "Australia/Lord_Howe");
    sometimes("dateFormat", "d.M.yyyy", "MM/dd/yyyy", "yyyyMMdd", "dd MMM yyyy");
    sometimes(
        "timestampFormat",
        "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]",
        "yyyyMMddHHmmss",
        "M/d/yyyy H:mm",
        "yyyy-MM-dd HH:mm:ss,SSSSSS Z",
        "dd.MM.yyyy'T'HH:mm:ssXX");
    sometimes("timestampNTZFormat", "yyyy/MM/dd HH:mm:ss.SSSSSSSSS");
    load.session.put("spark.sql.legacy.timeParserPolicy", oneOf("CORRECTED", "EXCEPTION"));
    if (!isJson) {
      chooseCsvOptions();
    }
    chooseColumns();
  }

  /** With a header if the options have one, and with blank lines and comments. */
  byte[] file(int records) {
    StringBuilder text = new StringBuilder(oneOf("", "", "", "\uFEFF"));
    if (load.options.containsKey("header")) {
      text.append(
          fields().map(field -> field(field.name())).collect(Collectors.joining(separator)));
      text.append(lineEnd);
    }
    for (int i = 0; i < records; i++) {
      boolean hasComments = load.options.containsKey("comment");
      text.append(
          load.isJson || random.nextInt(9) > 0 ? "" : (hasComments ? "# a \"note" : "") + lineEnd);
      text.append(record()).append(i + 1 < records || random.nextBoolean() ? lineEnd : "");
    }
    return text.toString().getBytes(UTF_8);
  }

  String record() {
    return load.isJson
        ? object(new StructType(fields().toArray(StructField[]::new)))
        : fields().map(field -> csvValue(field.dataType())).collect(Collectors.joining(separator));
  }

  /** With a byte replaced, added or left out about once in so many. */
  byte[] damaged(byte[] text, int distance) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (byte each : text) {
      int choice = random.nextInt(3 * distance);
      if (choice < 2) {
        out.writeBytes(oneOf(DAMAGE));
      }
      if (choice != 0 && choice != 2) {
        out.write(each);
      }
    }
    return withoutHugeExponents(out.toByteArray());
  }

  /** Spark would take hours to scale such a decimal. */
  static byte[] withoutHugeExponents(byte[] text) {
    return new String(text, ISO_8859_1)
        .replaceAll("([eE][-+,]*+(?:\\d,*+){3})(?=\\d)", "$1x")
        .getBytes(ISO_8859_1);
  }

  /** Those under which a clean record can be odd, as Spark's tokenizer has quirks there. */
  void addQuirkyOptions() {
    if (load.isJson) {
      sometimes("encoding", "UTF-8");
      sometimes("allowSingleQuotes", "false");
      sometimes("allowUnquotedControlChars", "true");
      sometimes("allowNumericLeadingZeros", "true");
      load.session.put("spark.sql.json.enablePartialResults", oneOf("true", "false"));
    } else {
      sometimes("ignoreLeadingWhiteSpace", "true");
      sometimes("ignoreTrailingWhiteSpace", "true");
      sometimes("unescapedQuoteHandling", "RAISE_ERROR", "BACK_TO_DELIMITER", "SKIP_VALUE");
      sometimes("emptyValue", "none", "0");
      sometimes("nanValue", "0", "-");
      if (random.nextInt(8) == 0) {
        sometimes("maxCharsPerColumn", "12", "30");
        sometimes("maxColumns", "3", "6");
        sometimes("escape", "");
        sometimes("quote", "");
      }
      if (random.nextInt(3) == 0) {
        separator = oneOf("||", "~|~", ", ", " ", "-", "§¶");
        load.with("sep", separator);
      }
      prune();
    }
    if (random.nextInt(10) == 0) {
      load.session.put("spark.sql.legacy.timeParserPolicy", "LEGACY");
    }
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void chooseCsvOptions() {
    separator = oneOf(",", ",", ";", "\t", "|", "§", "\u0001");
    quote = oneOf("\"", "\"", "\"", "'");
    escape = oneOf("\\", quote);
    load.with("sep", separator, "quote", quote, "escape", escape);
    sometimes("header", "true");
    sometimes("comment", "#");
    sometimes("multiLine", "true");
    sometimes("nullValue", "NA", "\\N", "-1");
  }

  private void chooseColumns() {
    if (random.nextBoolean()) {
      load.schema = load.schema.add(Load.CORRUPT, DataTypes.StringType);
    }
    load.required = load.schema;
    if (load.isJson) {
      prune();
    }
  }

  private void prune() {
    StructField[] all = load.schema.fields();
    StructField kept = all[random.nextInt((int) fields().count())];
    boolean prunes = random.nextBoolean();
    load.required =
        new StructType(
            Arrays.stream(all)
                .filter(field -> !prunes || field.equals(kept) || random.nextBoolean())
                .toArray(StructField[]::new));
    if (random.nextInt(4) == 0) {
      String other = load.required.fields()[0].name();
      load.filters.add(
          kept.dataType().equals(DataTypes.IntegerType)
              ? new GreaterThan(kept.name(), 0)
              : oneOf(
                  new IsNotNull(kept.name()), new Or(new IsNull(kept.name()), new IsNull(other))));
    }
  }

  private void sometimes(String option, String... values) {
    if (random.nextInt(3) == 0) {
      load.with(option, oneOf(values));
    }
  }

  private Stream<StructField> fields() {
    return Arrays.stream(load.schema.fields()).filter(field -> !field.name().equals(Load.CORRUPT));
  }

  private StructType struct(int fields, int depth) {
    StructType struct = new StructType();
    for (int i = 0; i < fields; i++) {
      struct = struct.add(oneOf("f", "é", "a_much_longer_name") + i, type(depth));
    }
    return struct;
  }

  private DataType type(int depth) {
    int precision = oneOf(2, 9, 18, 19, 38, 2 + random.nextInt(37));
    return switch (depth == 0 ? 3 : random.nextInt(6)) {
      case 0 -> struct(random.nextInt(4), depth - 1);
      case 1 -> DataTypes.createArrayType(type(depth - 1));
      case 2 -> DataTypes.createMapType(DataTypes.StringType, type(depth - 1));
      default ->
          oneOf(
              DataTypes.BooleanType,
              oneOf(DataTypes.ByteType, DataTypes.ShortType),
              DataTypes.IntegerType,
              DataTypes.LongType,
              DataTypes.FloatType,
              DataTypes.DoubleType,
              DataTypes.createDecimalType(precision, random.nextInt(precision)),
              DataTypes.DateType,
              DataTypes.TimestampType,
              DataTypes.TimestampNTZType,
              DataTypes.StringType,
              DataTypes.StringType,
              DataTypes.StringType);
    };
  }

  private String csvValue(DataType type) {
    if (random.nextInt(6) == 0) {
      // A lone empty field would be a blank line, as would empty ones between blank separators.
      boolean mayBeEmpty = fields().count() > 1 && separator.charAt(0) > ' ';
      return mayBeEmpty && random.nextBoolean()
          ? ""
          : field(load.options.getOrDefault("nullValue", ""));
    }
    return field(scalar(type));
  }

  private String field(String text) {
    boolean plain =
        !text.isBlank()
            && !text.startsWith(quote)
            && Stream.of(separator, "\n", "\r").noneMatch(text::contains)
            && random.nextInt(5) > 0;
    String escaped = escape.equals(quote) ? text : text.replace(escape, escape + escape);
    return plain ? text : quote + escaped.replace(quote, escape + quote) + quote;
  }

  private String object(StructType struct) {
    List<String> members = new ArrayList<>();
    for (StructField field : struct.fields()) {
      if (random.nextInt(6) > 0) {
        members.add(member(field.name(), jsonValue(field.dataType())));
      }
    }
    if (random.nextInt(5) == 0) {
      members.add(member(oneOf("other", "F0"), jsonValue(type(2))));
      Collections.shuffle(members, random);
    }
    return "{" + String.join(oneOf(",", ",", " , "), members) + oneOf("}", "}", " }");
  }

  private String member(String name, String value) {
    return jsonString(name.replace("😀", "")) + oneOf(":", ":", ": ", " :\t") + value;
  }

  private String jsonValue(DataType type) {
    if (random.nextInt(7) == 0) {
      return "null";
    } else if (type instanceof StructType struct) {
      return object(struct);
    } else if (type instanceof ArrayType array) {
      return several(() -> jsonValue(array.elementType()), "[", "]");
    } else if (type instanceof MapType map) {
      return several(() -> member(text(), jsonValue(map.valueType())), "{", "}");
    } else if (type instanceof StringType && random.nextInt(5) == 0) {
      return scalar(oneOf(DataTypes.LongType, DataTypes.BooleanType));
    }
    boolean isText =
        type instanceof StringType
            || ValueSettings.isTime(type)
            || (type instanceof DecimalType && random.nextInt(4) == 0);
    return isText ? jsonString(scalar(type)) : scalar(type);
  }

  private String several(Supplier<String> element, String open, String close) {
    return Stream.generate(element)
        .limit(random.nextInt(4))
        .collect(Collectors.joining(oneOf(",", ", "), open, close));
  }

  private String jsonString(String text) {
    boolean ascii = random.nextInt(4) == 0;
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      int simple = "\"\\\t/".indexOf(each);
      if (simple >= 0 && (each != '/' || ascii)) {
        json.append('\\').append("\"\\t/".charAt(simple));
      } else {
        json.append(ascii && each > '~' ? "\\u%04X".formatted((int) each) : each);
      }
    }
    return json.append('"').toString();
  }

  private String scalar(DataType type) {
    long sized = random.nextLong() >> random.nextInt(64);
    return switch (type.typeName().replaceFirst("\\(.*", "")) {
      case "boolean" -> load.isJson ? oneOf("true", "false") : oneOf("true", "FALSE", "True");
      case "byte" -> "" + (byte) sized;
      case "short" -> "" + (short) sized;
      case "integer" -> "" + (int) sized;
      case "long" -> "" + oneOf(sized, sized, sized, Long.MIN_VALUE, Long.MAX_VALUE);
      case "float" -> "" + (float) (sized / 1e6);
      case "double" ->
          oneOf(
              "" + sized,
              "" + sized / 100.0,
              "" + Math.scalb(random.nextGaussian(), (int) sized % 1000));
      case "decimal" -> decimal((DecimalType) type);
      case "date" -> time("dateFormat", "yyyy-MM-dd");
      case "timestamp" ->
          time(
              "timestampFormat",
              oneOf(
                  "yyyy-MM-dd",
                  "yyyy-MM-dd HH:mm",
                  "yyyy-MM-dd HH:mm:ss.SSSSSSS",
                  "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                  "yyyy-MM-dd HH:mm:ssX"));
      case "timestamp_ntz" -> time("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.S");
      default -> text();
    };
  }

  /** It has a digit to spare, and may have more after its point than the type. */
  private String decimal(DecimalType type) {
    int scale = Math.max(0, type.scale() + oneOf(0, 0, -1, 2));
    int digits = random.nextInt(type.precision() - type.scale() + scale);
    BigInteger size = new BigInteger(130, random).mod(BigInteger.TEN.pow(digits));
    BigDecimal value = new BigDecimal(random.nextBoolean() ? size : size.negate(), scale);
    return random.nextBoolean() ? value.toPlainString() : value.toString();
  }

  /** Many lie around the changes of summer time in Los Angeles. */
  private String time(String option, String usual) {
    long seconds =
        oneOf(1_772_935_200L, 1_793_494_800L)
            + oneOf(random.nextInt(7200) - 3600L, random.nextInt() * 5L);
    return DateTimeFormatter.ofPattern(load.options.getOrDefault(option, usual), Locale.US)
        .format(
            LocalDateTime.ofEpochSecond(seconds, random.nextInt(1_000_000_000), ZoneOffset.UTC)
                .atOffset(ZoneOffset.ofTotalSeconds(oneOf(0, 3600, -12_600))));
  }

  private String text() {
    return Stream.generate(
            () ->
                load.isMultiLine() && random.nextInt(5) == 0 ? oneOf("\n", lineEnd) : oneOf(PIECES))
        .limit(random.nextInt(5))
        .collect(Collectors.joining());
  }
}
