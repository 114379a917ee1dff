package io.rowview.bench.writes;

import static io.rowview.bench.writes.Case.DELTA;
import static io.rowview.bench.writes.Case.ICEBERG;
import static io.rowview.bench.writes.Case.Layout.BUCKETED;
import static io.rowview.bench.writes.Case.Layout.PARTITIONED;
import static io.rowview.bench.writes.Input.DEEP;
import static io.rowview.bench.writes.Input.EVENTS;
import static io.rowview.bench.writes.Input.LINEITEM;
import static io.rowview.bench.writes.Input.NESTED;

import java.util.List;

/** Every write that the comparison knows, in the order of its tables. */
final class Cases {
  private static final String COPY = "copy";
  private static final String COMPUTE = "filter and compute";

  private static final String DERIVED_EVENTS =
      "select *, date(at) day, latency > 999 slow from input where action != 'list'";

  private static final String REWRITE =
      "call ice.system.rewrite_data_files(table => 'TABLE', options => map('rewrite-all', 'true'))";

  static final List<Case> ALL =
      List.of(
          Case.of("lineitem", COPY, LINEITEM),
          Case.of("events", COPY, EVENTS),
          Case.of("nested", "nested copy", NESTED),
          Case.of("deep", "nested copy", DEEP),
          Case.of("lineitem-partitioned", COPY, LINEITEM).in(PARTITIONED),
          Case.of("events-partitioned", COPY, EVENTS).in(PARTITIONED),
          Case.of("nested-partitioned", COPY, NESTED).in(PARTITIONED),
          Case.of("deep-partitioned", COPY, DEEP).in(PARTITIONED),
          Case.of("lineitem-bucketed", COPY, LINEITEM).in(BUCKETED),
          Case.of("lineitem-zstd", COPY, LINEITEM).with("compression", "zstd"),
          Case.of("lineitem-v2", COPY, LINEITEM).with("parquet.writer.version", "v2"),
          Case.of("lineitem-compacted", COPY, Input.SMALL_FILES)
              .selecting("select /*+ coalesce(1) */ * from input"),
          Case.of("orc-lineitem", "write ORC", LINEITEM).as("orc"),
          Case.of("orc-nested-partitioned", "write ORC", NESTED).as("orc").in(PARTITIONED),
          Case.of("wide", COPY, Input.WIDE),
          Case.of("sparse", COPY, Input.SPARSE),
          Case.of("vectors", COPY, Input.VECTORS),
          Case.of("text", "long text", Input.TEXT),
          Case.of("decimals", COPY, Input.DECIMALS),
          Case.of("doubles", COPY, Input.DOUBLES),
          Case.of("variant", COPY, Input.DOCUMENTS),
          Case.of("tiny-files", "tiny files", Input.ORDERS).with(Case.MAX_RECORDS, "100"),
          Case.of("many-partitions", "tiny files", Input.KEYS).in(PARTITIONED),
          Case.of("lineitem-stamped", COMPUTE, LINEITEM)
              .selecting("select *, date'2026-02-03' batch_day, 'nightly' origin from input"),
          Case.of("lineitem-filtered", COMPUTE, LINEITEM)
              .selecting("select * from input where l_discount < 0.09 and l_shipmode != 'FOB'"),
          Case.of("events-derived", COMPUTE, EVENTS).selecting(DERIVED_EVENTS),
          Case.of("nested-derived", COMPUTE, NESTED)
              .selecting("select *, size(items) item_count from input where customer.age > 9"),
          Case.of("events-joined", "broadcast join", EVENTS)
              .selecting(
                  """
                  select /*+ broadcast(teams) */ input.*, team from input
                  join (select int(id) part, concat('team ', id % 5) team from range(16)) teams using (part)
                  """),
          Case.of("lineitem-shuffled", "shuffle", LINEITEM)
              .selecting("select /*+ repartition(part) */ * from input")
              .in(PARTITIONED),
          Case.of("lineitem-shuffled-evenly", "shuffle", LINEITEM)
              .selecting("select /*+ repartition(8) */ * from input"),
          Case.of("lineitem-shuffled-widely", "shuffle", LINEITEM)
              .selecting(
                  "select /*+ coalesce(1) */ * from (select /*+ repartition(1000, l_partkey) */ * from input)"),
          Case.of("events-deduplicated", "window", EVENTS)
              .selecting(
                  """
                  select * except (place) from (select *,
                    row_number() over (partition by account, part order by at desc) place from input) where place = 1
                  """),
          Case.of("people-ranked", "window", Input.PEOPLE)
              .selecting(
                  "select *, rank() over (partition by town order by balance) place from input"),
          Case.of("lineitem-merge-joined", "shuffled join", LINEITEM)
              .selecting(
                  """
                  select /*+ merge(orders) */ input.*, priority from input
                  join (select id l_orderkey, id % 7 priority from range(3000000)) orders using (l_orderkey)
                  """),
          Case.of("lineitem-streamed", "stream", LINEITEM)
              .selecting("select * from " + Case.STREAMED)
              .in(PARTITIONED),
          Case.of("lineitem-streamed-by-batch", "stream", LINEITEM)
              .selecting("select * from " + Case.MICRO_BATCH)
              .in(PARTITIONED),
          Case.of("orders-streamed-in-small-batches", "stream", Input.TINY_FILES)
              .selecting("select * from " + Case.STREAMED)
              .in(PARTITIONED),
          Case.of("lineitem-mapped-in-arrow", "Python", LINEITEM)
              .selecting("select * from " + Case.MAPPED),
          Case.of("lineitem-sorted", "sort", LINEITEM)
              .selecting("select * from input sort by l_receiptdate, l_suppkey"),
          Case.of("lineitem-from-csv", "load CSV", Input.LINEITEM_CSV),
          Case.of("events-from-csv", "load CSV", Input.EVENTS_CSV),
          Case.of("events-from-gzip", "load CSV", Input.EVENTS_GZIP).in(PARTITIONED),
          Case.of("events-from-json", "load JSON", Input.EVENTS_JSON),
          Case.of("nested-from-json", "load JSON", Input.NESTED_JSON),
          Case.of("events-from-messages", "load JSON", Input.MESSAGES)
              .selecting(
                  """
                  select id, event.* from (select id, from_json(message, 'at timestamp, account string, request string,
                    action string, route string, latency int, charge double, cached boolean, part int') event from input)
                  """),
          Case.of("lineitem-from-inferred-csv", "load CSV", Input.LINEITEM_CSV)
              .selecting("select * from " + Case.INFERRED),
          Case.of("nested-from-inferred-json", "load JSON", Input.NESTED_JSON)
              .selecting("select * from " + Case.INFERRED),
          Case.of("csv-lineitem", "write CSV", LINEITEM).as("csv"),
          Case.of("csv-events", "write CSV", EVENTS).as("csv"),
          Case.of("json-events", "write JSON", EVENTS).as("json"),
          Case.of("json-nested", "write JSON", NESTED).as("json"),
          Case.of("json-many-keys", "tiny files", Input.CUSTOMERS).as("json").in(PARTITIONED),
          Case.of("avro-lineitem", "write Avro", LINEITEM).as("avro"),
          Case.of("avro-nested", "write Avro", NESTED).as("avro"),
          Case.of("delta-lineitem", "write Delta Lake", LINEITEM).as(DELTA),
          Case.of("delta-events-derived", "write Delta Lake", EVENTS)
              .selecting(DERIVED_EVENTS)
              .as(DELTA)
              .in(PARTITIONED),
          Case.of("delta-optimize", "compaction", EVENTS)
              .as(DELTA)
              .changing(
                  "optimize TABLE",
                  "create table TABLE using delta as select * from input where part < 8",
                  "insert into TABLE select * from input where part >= 8"),
          Case.of("delta-merge", "MERGE", EVENTS)
              .as(DELTA)
              .changing(
                  """
                  merge into TABLE old using (select * from input where latency % 100 = 7) new
                  on old.request = new.request
                  when matched then update set cached = true when not matched then insert *
                  """,
                  "create table TABLE using delta as select * from input where part < 12"),
          Case.of("iceberg-lineitem", "write Iceberg", LINEITEM).as(ICEBERG),
          Case.of("iceberg-events-partitioned", "write Iceberg", EVENTS)
              .as(ICEBERG)
              .in(PARTITIONED),
          Case.of("iceberg-rewrite", "compaction", LINEITEM)
              .as(ICEBERG)
              .changing(
                  REWRITE,
                  "create table TABLE using iceberg as select * from input where l_linenumber < 4"),
          Case.of("iceberg-nested-rewrite", "compaction", NESTED)
              .as(ICEBERG)
              .changing(REWRITE, "create table TABLE using iceberg as select * from input"));

  /** The cases of the README's chart. Each is of another kind. */
  static final String BY_KIND =
      "lineitem|nested|lineitem-filtered|events-joined|lineitem-shuffled|events-deduplicated"
          + "|lineitem-sorted|events-from-csv|events-from-json|orc-lineitem|csv-lineitem|json-events"
          + "|avro-lineitem|delta-lineitem|delta-merge|iceberg-lineitem|text|tiny-files";

  private Cases() {}
}
