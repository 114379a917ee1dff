package io.rowview.bench.writes;

import static io.rowview.bench.writes.Case.Layout.PARTITIONED;
import static io.rowview.bench.writes.Input.CARTS;
import static io.rowview.bench.writes.Input.PEOPLE;
import static io.rowview.bench.writes.Input.READINGS;

import java.util.List;

/**
 * Jobs that check the model of savings. They share no table and no query with those that fit it.
 */
final class OtherJobs {
  static final List<Case> ALL =
      List.of(
          Case.of("people", "copy", PEOPLE),
          Case.of("carts", "nested copy", CARTS),
          Case.of("readings-partitioned", "partitioned copy", READINGS).in(PARTITIONED),
          Case.of("readings-derived", "filter and compute", READINGS)
              .selecting("select *, celsius * 1.8 + 32 fahrenheit from input where sensor % 3 > 0"),
          Case.of("people-masked", "costly expressions", PEOPLE)
              .selecting(
                  "select *, sha2(mail, 256) mask, regexp_replace(street, '[0-9]+', '#') road from input"),
          Case.of("carts-exploded", "explode", CARTS)
              .selecting("select id, inline(lines) from input"),
          Case.of("people-joined", "shuffled join", PEOPLE)
              .selecting(
                  """
                  select /*+ merge(scores) */ input.*, score from input
                  join (select id, id % 97 score from range(600000)) scores using (id)
                  """),
          Case.of("readings-summed", "aggregation", READINGS)
              .selecting(
                  """
                  select sensor, unix_seconds(at) div 4 span, avg(celsius) mean, count(alarm) alarms
                  from input group by 1, 2
                  """),
          Case.of("people-ranked", "window", PEOPLE)
              .selecting(
                  "select *, rank() over (partition by town order by balance) place from input"),
          Case.of("people-sorted", "sort", PEOPLE)
              .selecting("select * from input sort by town, born"),
          Case.of("people-from-csv", "ingest", Input.PEOPLE_CSV),
          Case.of("csv-people", "export as CSV", PEOPLE).as("csv"),
          Case.of("json-carts", "export as JSON", CARTS).as("json"),
          Case.of("orc-readings", "ORC", READINGS).as("orc"),
          Case.of("delta-people", "Delta append", PEOPLE).as(Case.DELTA).in(PARTITIONED),
          Case.of("iceberg-readings", "Iceberg append", READINGS).as(Case.ICEBERG));

  private OtherJobs() {}
}
