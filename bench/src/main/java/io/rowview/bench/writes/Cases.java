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
  private static final String INGEST = "ingest";
  private static final String EXPORT = "export";

  private static final String DERIVED_EVENTS =
      "select *, date(at) day, latency > 999 slow from input where action != 'list'";

  private static final String REWRITE =
      "call ice.system.rewrite_data_files(table => 'TABLE', options => map('rewrite-all', 'true'))";

  static final List<Case> ALL =
      List.of(
          Case.of("lineitem", COPY, LINEITEM),
          Case.of("events", COPY, EVENTS),
          Case.of("nested", COPY, NESTED),
          Case.of("deep", COPY, DEEP),
          Case.of("lineitem-partitioned", COPY, LINEITEM).in(PARTITIONED),
          Case.of("events-partitioned", COPY, EVENTS).in(PARTITIONED),
          Case.of("nested-partitioned", COPY, NESTED).in(PARTITIONED),
          Case.of("deep-partitioned", COPY, DEEP).in(PARTITIONED),
          Case.of("lineitem-bucketed", COPY, LINEITEM).in(BUCKETED),
          Case.of("lineitem-zstd", COPY, LINEITEM).with("compression", "zstd"),
          Case.of("lineitem-v2", COPY, LINEITEM).with("parquet.writer.version", "v2"),
          Case.of("lineitem-compacted", COPY, Input.SMALL_FILES)
              .selecting("select /*+ coalesce(1) */ * from input"),
          Case.of("orc-lineitem", COPY, LINEITEM).as("orc"),
          Case.of("orc-nested-partitioned", COPY, NESTED).as("orc").in(PARTITIONED),
          Case.of("wide", COPY, Input.WIDE),
          Case.of("sparse", COPY, Input.SPARSE),
          Case.of("vectors", COPY, Input.VECTORS),
          Case.of("text", COPY, Input.TEXT),
          Case.of("decimals", COPY, Input.DECIMALS),
          Case.of("doubles", COPY, Input.DOUBLES),
          Case.of("variant", COPY, Input.DOCUMENTS),
          Case.of("tiny-files", COPY, Input.ORDERS).with(Case.MAX_RECORDS, "100"),
          Case.of("many-partitions", COPY, Input.KEYS).in(PARTITIONED),
          Case.of("lineitem-stamped", COMPUTE, LINEITEM)
              .selecting("select *, date'2026-02-03' batch_day, 'nightly' origin from input"),
          Case.of("lineitem-filtered", COMPUTE, LINEITEM)
              .selecting("select * from input where l_discount < 0.09 and l_shipmode != 'FOB'"),
          Case.of("events-derived", COMPUTE, EVENTS).selecting(DERIVED_EVENTS),
          Case.of("nested-derived", COMPUTE, NESTED)
              .selecting("select *, size(items) item_count from input where customer.age > 9"),
          Case.of("events-joined", "join", EVENTS)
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
          Case.of("lineitem-from-csv", INGEST, Input.LINEITEM_CSV),
          Case.of("events-from-csv", INGEST, Input.EVENTS_CSV),
          Case.of("events-from-gzip", INGEST, Input.EVENTS_GZIP).in(PARTITIONED),
          Case.of("events-from-json", INGEST, Input.EVENTS_JSON),
          Case.of("nested-from-json", INGEST, Input.NESTED_JSON),
          Case.of("events-from-messages", INGEST, Input.MESSAGES)
              .selecting(
                  """
                  select id, event.* from (select id, from_json(message, 'at timestamp, account string, request string,
                    action string, route string, latency int, charge double, cached boolean, part int') event from input)
                  """),
          Case.of("lineitem-from-inferred-csv", INGEST, Input.LINEITEM_CSV)
              .selecting("select * from " + Case.INFERRED),
          Case.of("nested-from-inferred-json", INGEST, Input.NESTED_JSON)
              .selecting("select * from " + Case.INFERRED),
          Case.of("csv-lineitem", EXPORT, LINEITEM).as("csv"),
          Case.of("csv-events", EXPORT, EVENTS).as("csv"),
          Case.of("json-events", EXPORT, EVENTS).as("json"),
          Case.of("json-nested", EXPORT, NESTED).as("json"),
          Case.of("json-many-keys", EXPORT, Input.CUSTOMERS).as("json").in(PARTITIONED),
          Case.of("avro-lineitem", EXPORT, LINEITEM).as("avro"),
          Case.of("avro-nested", EXPORT, NESTED).as("avro"),
          Case.of("delta-lineitem", "Delta", LINEITEM).as(DELTA),
          Case.of("delta-events-derived", "Delta", EVENTS)
              .selecting(DERIVED_EVENTS)
              .as(DELTA)
              .in(PARTITIONED),
          Case.of("delta-optimize", "Delta", EVENTS)
              .as(DELTA)
              .changing(
                  "optimize TABLE",
                  "create table TABLE using delta as select * from input where part < 8",
                  "insert into TABLE select * from input where part >= 8"),
          Case.of("delta-merge", "Delta", EVENTS)
              .as(DELTA)
              .changing(
                  """
                  merge into TABLE old using (select * from input where latency % 100 = 7) new
                  on old.request = new.request
                  when matched then update set cached = true when not matched then insert *
                  """,
                  "create table TABLE using delta as select * from input where part < 12"),
          Case.of("iceberg-lineitem", "Iceberg", LINEITEM).as(ICEBERG),
          Case.of("iceberg-events-partitioned", "Iceberg", EVENTS).as(ICEBERG).in(PARTITIONED),
          Case.of("iceberg-rewrite", "Iceberg", LINEITEM)
              .as(ICEBERG)
              .changing(
                  REWRITE,
                  "create table TABLE using iceberg as select * from input where l_linenumber < 4"),
          Case.of("iceberg-nested-rewrite", "Iceberg", NESTED)
              .as(ICEBERG)
              .changing(REWRITE, "create table TABLE using iceberg as select * from input"));

  /** One case for each kind of job that begins with a scan of Parquet, and has no shuffle. */
  static final String BY_KIND =
      "lineitem|lineitem-filtered|events-joined|lineitem-sorted"
          + "|csv-lineitem|delta-lineitem|iceberg-lineitem";

  private Cases() {}
}
