package io.rowview.advice.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.RandomData;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Random schemas, values and writer settings give stock's bytes. */
@PropertyDefaults(tries = 50, shrinking = ShrinkingMode.OFF)
class OrcParityTest {
  @Property(seed = "1")
  void writesStocksBytesFromUnsafeRows(@ForAll long seed) {
    RandomData data = RandomData.withOneNan(seed);
    OrcFiles files = files(data, data.schema());
    files.assertSameBytes(RandomData.unsafe(files.schema(), rows(data, files)));
  }

  @Property(seed = "2")
  void writesStocksBytesFromColumnsAndRowsInTurn(@ForAll long seed) {
    RandomData data = RandomData.withOneNan(seed);
    OrcFiles files = files(data, data.schema());
    List<InternalRow> rows = rows(data, files);

    byte[] patched = files.patched(writer -> files.feedMixed(writer, rows, data.random()));

    assertThat(Arrays.mismatch(patched, files.stock(rows))).as("%s", files).isEqualTo(-1);
  }

  @Property(seed = "5", tries = 15)
  void writesStocksBytesFromDictionariesOfStringsOverManyStripes(@ForAll long seed) {
    RandomData data = RandomData.withOneNan(seed);
    OrcFiles files = files(data, StructType.fromDDL("s string, b binary, a array<string>"));
    List<InternalRow> rows = data.rows(files.schema(), 12_000);

    byte[] patched = files.patched(writer -> files.feedMixed(writer, rows, data.random()));

    assertThat(Arrays.mismatch(patched, files.stock(rows))).as("%s", files).isEqualTo(-1);
  }

  @Property(seed = "3")
  void ordersMapKeysOfAnyTypeAsStockDoes(@ForAll long seed) {
    RandomData data = RandomData.withOneNan(seed);
    String key =
        data.oneOf(
            "boolean",
            "tinyint",
            "bigint",
            "float",
            "double",
            "binary",
            "string",
            "date",
            "timestamp",
            "timestamp_ntz",
            "decimal(9,3)",
            "decimal(30,4)",
            "array<int>",
            "array<string>",
            "struct<a:tinyint,b:string>",
            "struct<a:date,b:array<double>>");
    OrcFiles files = files(data, StructType.fromDDL("m map<" + key + ",int>"));
    files.assertSameBytes(data.rows(files.schema(), 1500));
  }

  @Property(seed = "4", tries = 12)
  void writesTimesAsStockDoesInAnyJvmZone(@ForAll long seed) {
    RandomData data = RandomData.withOneNan(seed);
    StructType schema =
        new StructType()
            .add("t", DataTypes.TimestampType)
            .add("d", DataTypes.DateType)
            .add("a", DataTypes.createArrayType(DataTypes.TimestampType));
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(
        TimeZone.getTimeZone(data.oneOf("America/Los_Angeles", "Asia/Kathmandu", "Pacific/Apia")));
    try {
      files(data, schema).assertSameBytes(data.rows(schema, 2500));
    } finally {
      TimeZone.setDefault(before);
    }
  }

  private static List<InternalRow> rows(RandomData data, OrcFiles files) {
    return data.rows(files.schema(), data.oneOf(0, 1, 100, 1024, 1025, 3000, 3000, 7000));
  }

  private static OrcFiles files(RandomData data, StructType schema) {
    Map<String, String> options = new HashMap<>();
    options.put("orc.compress", data.oneOf("NONE", "NONE", "SNAPPY", "ZLIB", "ZSTD", "LZ4"));
    options.put("orc.compress.size", data.oneOf("500", "4096", "4096", "262144"));
    options.put("orc.row.index.stride", data.oneOf("1000", "1000", "1237", "10000", "0"));
    options.put("orc.stripe.size", data.oneOf("20000", "150000", "400000", "67108864"));
    options.put("orc.rows.between.memory.checks", data.oneOf("1", "700", "5000"));
    options.put("orc.dictionary.key.threshold", data.oneOf("0", "0.1", "0.8", "0.8", "1"));
    options.put("orc.dictionary.early.check", data.oneOf("true", "true", "false"));
    options.put("orc.dictionary.implementation", data.oneOf("rbtree", "rbtree", "rbtree", "hash"));
    options.put("orc.dictionary.max.size.bytes", data.oneOf("16777216", "16777216", "100000"));
    options.put("orc.encoding.strategy", data.oneOf("SPEED", "COMPRESSION"));
    options.put("orc.write.format", data.oneOf("0.12", "0.12", "0.12", "0.12", "0.11"));
    options.put("orc.proleptic.gregorian", data.oneOf("false", "false", "true"));
    if (!options.get("orc.row.index.stride").equals("0") && data.random().nextInt(5) == 0) {
      options.put("orc.bloom.filter.columns", data.oneOf("*", schema.fieldNames()[0]));
    }
    return new OrcFiles(schema, options, data.oneOf(1024, 1024, 1024, 7, 300, 5000));
  }
}
