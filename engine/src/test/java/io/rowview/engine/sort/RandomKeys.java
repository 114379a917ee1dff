package io.rowview.engine.sort;

import static io.rowview.engine.sort.SparkSorts.seqOf;

import io.rowview.engine.testing.RandomData;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.iceberg.spark.functions.FakeTruncate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/** Random key expressions, typed and folded by Spark's own rules, and rows to sort by them. */
final class RandomKeys {
  /** Either side of each limit in Spark's choice of a prefix, with and without a negative scale. */
  private static final int[][] DECIMALS = {
    {4, 2}, {17, 3}, {18, 0}, {18, 4}, {19, 1}, {20, 2}, {20, 2}, {24, 9}, {38, 20}, {38, 2},
    {9, -12}, {18, -3}
  };

  private static final Pattern OPERAND = Pattern.compile("#(\\w)");

  // In a rule, #d is any decimal, #s any string, and so on.
  private static final List<String> DECIMAL =
      rules(
          "d; d; e; st.d; try_element_at(ds, 1); 0.25; -0.5; 0",
          "coalesce(#d, #d); coalesce(d, 0.25); greatest(#d, #d); least(d, -0.25); if(#b, #d, #d)",
          "case when #b then #d end; #d + #d; #d * 0.95; #d / #d; #d % 0.3; -(#d); abs(#d)",
          "round(#d, 1); round(#d, -1); ceil(#d); floor(#d, 1); try_cast(#s as decimal(20, 2))",
          "cast(#d as decimal(20, 2)); cast(#n as decimal(9, 1)); array_max(array(#d, 0.25))",
          "element_at(array(0.25, 0.75, d), pmod(i, 3) + 1); named_struct('x', #d).x");
  private static final List<String> NUMBER =
      rules(
          "i; i; f; 7; double('NaN'); -0d",
          "#n + #n; #n * #n; #n / #n; #n % 5; -(#n); double(#d); float(#n); sqrt(#n); length(#s)",
          "hash(#d) % 4; xxhash64(#s); nanvl(#n, #n); coalesce(#n, #n); if(#b, #n, #n); size(ds)",
          "year(t); bigint(#n); size(filter(ds, x -> x > 0.25))");
  private static final List<String> STRING =
      rules(
          "s; s; st.s; ''; 'fourteen bytes'",
          "concat(#s, #s); concat('a start that all rows share ', #s); trim(#s); string(#d)",
          "substr(#s, 3); repeat(#s, 3); md5(#s); coalesce(#s, #s); if(#b, #s, #s); string(#n)",
          "regexp_replace(#s, 'a+', 'b'); upper(#s); reverse(#s); left(#s, 15)",
          "concat(repeat('long ', if(i % 4 = 0, 1700, 1)), #s)");
  private static final List<String> BOOLEAN =
      rules("i % 2 = 0; d is null", "#d > #d; #s < #s; #n = #n; #b or #b; #d in (0.25, 0.5)");

  private final RandomData data;
  final StructType schema;

  RandomKeys(RandomData data) {
    this.data = data;
    DecimalType type = decimalType();
    schema =
        StructType.fromDDL("i int, f double, s string, t date")
            .add("d", type)
            .add("e", data.oneOf(type, decimalType()))
            .add("ds", DataTypes.createArrayType(type))
            .add("st", new StructType().add("d", type).add("s", DataTypes.StringType));
  }

  /** Half of the decimals in {@code d} lie among the literals, so that rounding one would show. */
  List<InternalRow> rows(int count) {
    List<InternalRow> rows = data.rows(schema, count);
    DecimalType type = (DecimalType) schema.apply("d").dataType();
    for (InternalRow row : rows) {
      Decimal small = Decimal.apply(BigDecimal.valueOf(data.random().nextInt(-12, 12), 1));
      if (data.random().nextBoolean() && small.changePrecision(type.precision(), type.scale())) {
        row.update(schema.fieldIndex("d"), data.random().nextInt(4) == 0 ? null : small);
      }
    }
    return rows;
  }

  Expression firstKey(List<Attribute> fields) {
    if (data.random().nextInt(8) == 0) {
      return laterKey(fields);
    }
    String kind = data.oneOf("#d", "#d", "#d", "#n", "#s", "#s", "#b", "binary(#s)");
    try {
      return resolve(expand(kind, 2), fields);
    } catch (ArithmeticException | AssertionError notPlanned) {
      // A constant has failed, or Spark has found no type for the quotient of negative scales.
      return firstKey(fields);
    }
  }

  Expression laterKey(List<Attribute> fields) {
    String field = data.oneOf("i", "s", "d", "e", "st.d", "st.s", "f");
    Expression read = resolve(field, fields);
    return read.dataType() instanceof DecimalType && data.random().nextInt(3) > 0
        ? truncate(data.oneOf(7, 1000), read)
        : read;
  }

  static Expression truncate(int width, Expression value) {
    return new StaticInvoke(
        FakeTruncate.class,
        value.dataType(),
        "invoke",
        seqOf(List.of(new Literal(width, DataTypes.IntegerType), value)),
        seqOf(List.of()),
        false,
        true,
        true,
        scala.Option.empty());
  }

  static Expression resolve(String sql, List<Attribute> fields) {
    NamedExpression key = (NamedExpression) new CatalystSqlParser().parseExpression(sql + " as k");
    LogicalPlan plan =
        new Project(
            seqOf(List.of(key)),
            new LocalRelation(seqOf(fields), seqOf(List.of()), false, scala.Option.empty()));
    plan = SimpleAnalyzer.execute(plan);
    SimpleAnalyzer.checkAnalysis(plan);
    plan = ConstantFolding.apply(ReplaceExpressions.apply(plan));
    return ((Alias) ((Project) plan).projectList().head()).child();
  }

  private String expand(String rule, int depth) {
    return OPERAND
        .matcher(rule)
        .replaceAll(
            operand -> {
              List<String> grammar =
                  switch (operand.group(1)) {
                    case "d" -> DECIMAL;
                    case "n" -> NUMBER;
                    case "s" -> STRING;
                    default -> BOOLEAN;
                  };
              boolean leaf = depth == 0 || (depth == 1 && data.random().nextBoolean());
              List<String> choices =
                  grammar.stream().filter(it -> !leaf || !it.contains("#")).toList();
              return "("
                  + expand(choices.get(data.random().nextInt(choices.size())), depth - 1)
                  + ")";
            });
  }

  private DecimalType decimalType() {
    int[] type = data.oneOf(DECIMALS);
    return new DecimalType(type[0], type[1]);
  }

  private static List<String> rules(String... lines) {
    return List.of(String.join("; ", lines).split("; "));
  }
}
