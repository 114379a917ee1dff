package io.rowview.bench.writes;

import static io.rowview.bench.writes.Case.Layout.PARTITIONED;
import static io.rowview.bench.writes.Input.TRIPS;
import static io.rowview.bench.writes.Input.VISITS;

import java.util.List;

/**
 * Jobs that check the model of savings. They share no table and no query with those that fit it.
 * Whoever tunes the model or its ranges on these must replace them.
 */
final class OtherJobs {
  static final List<Case> ALL =
      List.of(
          Case.of("trips", "copy", TRIPS),
          Case.of("visits-partitioned", "nested, partitioned copy", VISITS).in(PARTITIONED),
          Case.of("trips-derived", "filter and compute", TRIPS)
              .selecting("select *, fare / (miles + 1) rate from input where zone > 30"),
          Case.of("trips-masked", "costly expressions", TRIPS)
              .selecting(
                  "select *, sha2(cab, 224) mask, regexp_extract(receipt, '[a-f]+', 0) tag from input"),
          Case.of("visits-exploded", "explode", VISITS)
              .selecting("select id, visitor, inline(views) from input"),
          Case.of("trips-rebalanced", "shuffle", TRIPS)
              .selecting("select /*+ repartition(6, zone) */ * from input"),
          Case.of("trips-joined", "shuffled join", TRIPS)
              .selecting(
                  """
                  select /*+ merge(ratings) */ input.*, stars from input
                  join (select id, id % 5 stars from range(1000000)) ratings using (id)
                  """),
          Case.of("trips-summed", "aggregation", TRIPS)
              .selecting(
                  "select cab, part, sum(fare) fares, max(miles) longest from input group by 1, 2"),
          Case.of("visits-numbered", "window", VISITS)
              .selecting(
                  "select *, row_number() over (partition by visitor order by id) visit from input"),
          Case.of("trips-sorted", "sort", TRIPS).selecting("select * from input sort by zone, cab"),
          Case.of("trips-from-csv", "CSV ingest", Input.TRIPS_CSV),
          Case.of("visits-from-json", "JSON ingest", Input.VISITS_JSON),
          Case.of("csv-trips", "export as CSV", TRIPS).as("csv"),
          Case.of("json-visits", "export as JSON", VISITS).as("json"),
          Case.of("avro-trips", "export as Avro", TRIPS).as("avro"),
          Case.of("orc-trips", "ORC", TRIPS).as("orc"),
          Case.of("delta-trips", "Delta append", TRIPS).as(Case.DELTA).in(PARTITIONED),
          Case.of("delta-trips-merged", "Delta MERGE", TRIPS)
              .as(Case.DELTA)
              .changing(
                  """
                  merge into TABLE old using (select * from input where zone < 9) new on old.id = new.id
                  when matched then update set tip = 0 when not matched then insert *
                  """,
                  "create table TABLE using delta as select * from input where part > 0"),
          Case.of("iceberg-visits", "Iceberg append", VISITS).as(Case.ICEBERG));

  private OtherJobs() {}
}
