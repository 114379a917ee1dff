package io.rowview.advice.parse;

import static io.rowview.matrix.Patch.PARSE;

import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import java.util.List;

/** The hooks on Spark's readers of CSV and JSON, its expressions for them, and its inference. */
public final class ParseAdvice implements AdvicePackage {
  private static final String CATALYST = "org.apache.spark.sql.catalyst.";
  private static final String EXPRESSIONS = CATALYST + "expressions.";
  private static final String CSV_FILES = SparkAdvice.DATASOURCES + "csv.TextInputCSVDataSource$";
  private static final String JSON_FILES =
      SparkAdvice.DATASOURCES + "json.TextInputJsonDataSource$";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(ParseGate.class, ParseEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    String[] spark4 = {"v4_0", "v4_1", "v4_3"};
    return List.of(
        new Hook(
            "org.apache.spark.rdd.MapPartitionsRDD", "compute", ParseHooks.Compute.class, PARSE),
        new Hook(CSV_FILES, "readFile", ParseHooks.ReadFile.class, PARSE),
        new Hook(JSON_FILES, "readFile", ParseHooks.ReadFile.class, PARSE),
        new Hook(
            CATALYST + "csv.UnivocityParser$", "parseStream", ParseHooks.ParseStream.class, PARSE),
        lazyParserOf("JsonToStructs").exceptOn(spark4),
        lazyParserOf("CsvToStructs").exceptOn(spark4),
        lazyParserOf("json.JsonToStructsEvaluator").exceptOn("v3_5"),
        lazyParserOf("csv.CsvToStructsEvaluator").exceptOn("v3_5"),
        new Hook(CSV_FILES, "$anonfun$inferFromDataset$2", ParseHooks.InferCsv.class, PARSE),
        new Hook(
            CATALYST + "json.JsonInferSchema",
            "$anonfun$infer$1",
            ParseHooks.InferJson.class,
            PARSE));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return ParseCases.all();
  }

  private static Hook lazyParserOf(String expression) {
    return new Hook(
        EXPRESSIONS + expression, "parser$lzycompute", ParseHooks.LazyParser.class, PARSE);
  }
}
