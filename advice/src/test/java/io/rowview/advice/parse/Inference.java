package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.InTask;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVInferSchema;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.json.CreateJacksonParser;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JsonInferSchema;
import org.apache.spark.sql.execution.datasources.csv.TextInputCSVDataSource$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Function2;
import scala.Option;
import scala.collection.Iterator;

/** Runs the very functions with which Spark infers a partition's types, as the hooks would. */
final class Inference {
  private Inference() {}

  /** Requires stock's types or error, and returns how many records Spark was still shown. */
  static int compare(Load load, List<byte[]> records) {
    int[] shown = {0};
    String stock = infer(load, records, null);
    assertThat(infer(load, records, shown))
        .as("%s", load.describe(Load.joined(records)))
        .isEqualTo(stock);
    return shown[0];
  }

  /** Without a counter it runs stock. */
  private static String infer(Load load, List<byte[]> records, int[] shown) {
    try (InTask task = new InTask(load.session)) {
      return load.isJson ? ofJson(load, records, shown) : ofCsv(load, records, shown);
    } catch (Exception failure) {
      return ExceptionUtils.getThrowableList(failure).stream()
          .map(Object::getClass)
          .toList()
          .toString();
    }
  }

  @SuppressWarnings("unchecked")
  private static String ofCsv(Load load, List<byte[]> records, int[] shown) {
    CSVOptions options = load.csvOptions();
    List<String> all = records.stream().map(record -> new String(record, UTF_8)).toList();
    Object lines = Catalyst.iterator(all);
    lines = shown == null ? lines : Load.ENTRY.linesToInferFrom(options, lines);
    Object tokens =
        call(
            TextInputCSVDataSource$.class,
            "$anonfun$inferFromDataset$2",
            options,
            Option.apply(all.get(0)),
            lines);
    var rows =
        (Iterator<String[]>) (shown == null ? tokens : Load.ENTRY.tokensToInferFrom(lines, tokens));
    DataType[] types = new DataType[load.schema.length()];
    Arrays.fill(types, DataTypes.NullType);
    CSVInferSchema inference = new CSVInferSchema(options);
    for (var counted = counting(rows, shown); counted.hasNext(); ) {
      types = inference.inferRowType(types, counted.next());
    }
    return List.of(types).toString();
  }

  @SuppressWarnings("unchecked")
  private static String ofJson(Load load, List<byte[]> records, int[] shown) {
    JSONOptions options = load.jsonOptions();
    Function2<JsonFactory, InternalRow, JsonParser> parsers = CreateJacksonParser::internalRow;
    UnsafeProjection toUnsafe = UnsafeProjection.create(new DataType[] {DataTypes.StringType});
    Object[] arguments = {
      new JsonInferSchema(options),
      parsers,
      false,
      options.parseMode(),
      Load.CORRUPT,
      JsonInferSchema.compatibleRootType(Load.CORRUPT, options.parseMode()),
      Catalyst.iterator(records)
          .map(record -> toUnsafe.apply(Catalyst.row(UTF8String.fromBytes(record))))
    };
    arguments = shown == null ? arguments : Load.ENTRY.jsonToInferFrom(arguments);
    arguments[6] = counting((Iterator<Object>) arguments[6], shown);
    return ((Iterator<?>) call(JsonInferSchema.class, "$anonfun$infer$1", arguments)).mkString();
  }

  private static <T> Iterator<T> counting(Iterator<T> records, int[] shown) {
    return shown == null ? records : records.tapEach(record -> shown[0]++);
  }

  private static Object call(Class<?> owner, String name, Object... arguments) {
    try {
      return Arrays.stream(owner.getMethods())
          .filter(method -> method.getName().equals(name))
          .findFirst()
          .orElseThrow()
          .invoke(null, arguments);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
