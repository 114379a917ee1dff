package io.rowview.advice.spark;

import java.util.Map;

/** The tables that {@code certify} writes in each format. */
public final class CertifyInputs {
  /** Every flat type with nulls, and columns whose values change their nature on the way. */
  private static final String FLAT =
      """
      select id, int(nullif(h % 4, 3)) part, elt(int(1 + h % 3), 'a/b', '', null) label,
        if(h % 7 = 0, null, h % 2 = 0) bool, tinyint(nullif(h % 256, 5) - 128) i8,
        smallint(nullif(h % 999, 5) * 65 - 32768) i16, if(h % 9 = 0, null, hash(id)) i32,
        if(h % 11 = 0, null, xxhash64(id)) i64, float(nullif(h % 50, 5) / 7) f32,
        case id % 1500 when 700 then double('NaN') when 1 then -0d when 2 then 0d else h / 3 end f64,
        concat('é', nullif(h % 40, 5)) few, if(h % 5 = 0, null, md5(string(id))) many,
        unhex(hex(nullif(h % 70000, 5))) bin, date_from_unix_date(int(h % 30000 - 5000)) day,
        if(h % 13 = 0, null, timestamp_micros(h * 1000003 - 500000000000000)) ts,
        cast(timestamp_micros(h * 999 - 500000000000) as timestamp_ntz) ntz,
        cast(nullif(h % 600, 5) / 100 - 3 as decimal(9, 2)) d9, cast(-h / 8 as decimal(18, 4)) d18,
        cast(xxhash64(id) as decimal(20, 0)) * cast(h % 9 / 8 as decimal(17, 5)) d38,
        case when id < 1500 then string(id % 5) when id < 2500 then null
          when id % 500 < 3 then repeat(string(id), 5000) else string(id) end drift,
        if(id < 2000, id div 300, h) runs, int(null) nothing
      from (select id, pmod(hash(id), 1000000007L) h from range(5000))
      """;

  /** Nulls and empty collections at every level. */
  private static final String NESTED =
      """
      select id, int(h % 3) part,
        if(h % 7 = 0, null, named_struct('a', nullif(h % 4, 0), 'inner',
          if(h % 5 = 0, null, named_struct('s', string(nullif(h % 9, 0)))))) struct,
        if(h % 11 = 0, null, slice(array(h % 90, null, id, 7), 1, int(h % 5))) array,
        slice(array(array_repeat(string(nullif(h % 3, 0)), int(h % 4)), null), 1, int(id % 3)) arrays,
        case h % 6 when 0 then null when 1 then map() else map('k', array(id / 7, null), 'l', null) end map,
        array(if(h % 13 = 0, null, named_struct(
          'm', map(id, timestamp_micros(h)), 'd', cast(id as decimal(30, 2))))) deep
      from (select id, pmod(hash(id), 1000000007L) h from range(3000))
      """;

  public static final String ALL_FLAT = "select * from flat";
  public static final String ALL_NESTED = "select * from nested";
  public static final String NARROW = "select id, part, label, few, d9 from flat";

  static final Map<String, String> BY_VIEW = Map.of("flat", FLAT, "nested", NESTED);

  private CertifyInputs() {}
}
