package io.rowview.advice.avro;

import static io.rowview.matrix.Patch.AVRO;
import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rowview.advice.spark.CertifyInputs;
import io.rowview.catalog.CertifyCase;
import java.util.List;

/** The writes that a build must pass for the {@code avro} patch. */
final class AvroCases {
  private static final int SYNC_MARKER = 16;

  /** Some keys here are not ASCII, and some come twice once they are decoded. */
  private static final String MAPS =
      """
      select map, deep.d,
        map_from_arrays(transform(sequence(0, id % 19), i -> concat(if(id % 7 = 0, 'é', 'k'), id * i + i)),
          sequence(0, id % 19)) keys,
        if(id % 500 = 0, map(string(x'80'), 1, string(x'81'), 2), null) twice,
        make_ym_interval(int(id)) months, make_dt_interval(int(id)) days, null void
      from nested""";

  private static final String EARLY =
      "select date_from_unix_date(int(id * -150)) day, timestamp_micros(id * -13000000000007) ts from flat";

  /**
   * One row is too large to gather, and so goes to Spark's writer with its timestamps converted.
   */
  private static final String NANOSECONDS =
      """
      select array(cast(t as timestamp_ntz(9))) ntz, cast(t as timestamp_ltz(9)) ltz, repeat('x', if(id = 7, 200000, 1)) s
      from (select id, concat('2020-01-02 03:04:05.', id * 999983) t from range(1000))""";

  private static final String FOR_OWN_SCHEMA =
      """
      select id, f64, elt(int(1 + id % 2), 'on', 'off') state, unhex(md5(string(id))) digest, d9, d38, ts, ntz,
        named_struct('member0', if(id % 3 = 0, i32, null), 'member1', few) either from flat""";

  private static final String OWN_SCHEMA =
      """
      {"type": "record", "name": "row", "fields": [
        {"name": "extra", "type": ["null", "int"]},
        {"name": "either", "type": ["int", "null", "string"]},
        {"name": "ID", "type": ["int", "long"]},
        {"name": "f64", "type": ["null", "float", "double"]},
        {"name": "state", "type": ["null", {"type": "enum", "name": "state", "symbols": ["off", "on"]}]},
        {"name": "digest", "type": {"type": "fixed", "name": "digest", "size": 16}},
        {"name": "d9", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}]},
        {"name": "d38", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 38, "scale": 5}]},
        {"name": "ts", "type": ["null", {"type": "long", "logicalType": "timestamp-millis"}]},
        {"name": "ntz", "type": "long"}]}""";

  private AvroCases() {}

  static List<CertifyCase> all() {
    return List.of(
        avro("avro-flat-types", CertifyInputs.ALL_FLAT).runWith(AVRO).andVerified(),
        avro("avro-maps", MAPS).option("compression", "deflate").runWith(AVRO),
        avro("avro-nested-partitioned", "select id, part, struct, array, arrays, map from nested")
            .partitionBy("part")
            .runWith(VIEWS, AVRO, GROUP, WRITERS),
        avro("avro-own-schema", FOR_OWN_SCHEMA)
            .option("avroSchema", OWN_SCHEMA)
            .runWith(VIEWS, AVRO),
        avro("avro-rebased", EARLY)
            .setting("avro.datetimeRebaseModeInWrite", "LEGACY")
            .runWith(AVRO),
        avro("avro-too-early", EARLY)
            .setting("avro.datetimeRebaseModeInWrite", "EXCEPTION")
            .failing()
            .runWith(AVRO),
        avro("avro-times", "select make_time(int(id % 24), int(id % 60), 1.5) t from range(1000)")
            .setting("timeType.enabled", true)
            .optional()
            .runWith(AVRO),
        avro("avro-nanoseconds", NANOSECONDS)
            .setting("timestampNanosTypes.enabled", true)
            .optional()
            .runWith(AVRO));
  }

  /** Spark 4 has the format's class without spark-avro, but not its short name. */
  private static CertifyCase avro(String name, String query) {
    return new CertifyCase(name, AvroAdvice.PACKAGE + "AvroFileFormat", query)
        .option("avro.mapred.sync.interval", 20_000)
        .comparing(AvroCases::withoutSyncMarkers)
        .blaming(AVRO);
  }

  /** The header and each block end in the file's marker. */
  private static byte[] withoutSyncMarkers(byte[] file) {
    if (file.length < SYNC_MARKER) {
      return file;
    }
    String text = new String(file, ISO_8859_1);
    String marker = text.substring(file.length - SYNC_MARKER);
    return text.replace(marker, " ".repeat(SYNC_MARKER)).getBytes(ISO_8859_1);
  }
}
