package io.rowview.apps.writes;

import io.rowview.apps.foreign.V2Files;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Of two errors in a task, the one that stock meets first, on every path. */
public final class FirstErrorApp {
  /** Row 5 cannot be written, and row 100 cannot be made. */
  private static final String BAD_DATE_THEN_BAD_INPUT =
      """
      select int(id div 60) k, if(id = 5, date'1001-01-01', date'2020-01-01') d,
        if(id = 100, raise_error('later'), 1) x from range(0, 1000, 1, 1)""";

  private static final String ANCIENT = "WRITE_ANCIENT_DATETIME";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "EXCEPTION");

  @TestFactory
  Stream<DynamicTest> aHeldRowFailsBeforeTheInput() {
    Stream<Write> writes =
        Stream.of(
            twoErrors("every patch"),
            twoErrors("verified").set(Spark.VERIFY, 1),
            twoErrors("the encoder alone").set(Spark.DISABLE, "views+group+writers"),
            twoErrors("one file of several at once")
                .option("maxRecordsPerFile", 500)
                .set(Spark.WRITERS, 3),
            twoErrors("an earlier file").option("maxRecordsPerFile", 10).set(Spark.WRITERS, 3),
            twoErrors("concurrent writers")
                .partitionBy("k")
                .set("spark.sql.maxConcurrentOutputFileWriters", 5),
            Write.by(
                "a V2 write",
                (spark, folder) ->
                    V2Files.appending(spark.sql(BAD_DATE_THEN_BAD_INPUT), "parquet", folder)
                        .save()));
    return Parity.tests(spark, writes.map(write -> write.uses("parquet").failsWith(ANCIENT)));
  }

  @TestFactory
  Stream<DynamicTest> theEarlierRowFailsWhateverItsColumnOrFile() {
    String query =
        """
        select if(id = 70, date'1001-01-01', date'2020-01-01') d,
          if(id = 40, timestamp'1001-01-01', timestamp'2020-01-01') t from range(0, 90, 1, 1)""";
    Stream<Write> writes =
        Stream.of(
            Write.of("one file", query),
            Write.of("two files at once", query)
                .option("maxRecordsPerFile", 50)
                .set(Spark.WRITERS, 3));
    return Parity.tests(
        spark, writes.map(write -> write.uses("parquet").failsWith("int96RebaseModeInWrite")));
  }

  @TestFactory
  Stream<DynamicTest> aSelectedRowFailsBeforeTheStage() {
    String query =
        "select *, if(id = 8500, date'1001-01-01', date'2020-01-01') d, if(id = 8502, raise_error('later'), 1) x from ";
    return Parity.tests(
        spark,
        Stream.of(
                Write.of("a rewritten stage", query + "{NESTED}"),
                Write.of("verified and rewritten", query + "{NESTED}").set(Spark.VERIFY, 1),
                Write.of("past 100 columns", query.replace("850", "450") + "{WIDE}"))
            .map(write -> write.uses("views", "parquet").failsWith(ANCIENT)));
  }

  /** Spark holds all rows that it makes of one input row, before it writes the first. */
  @TestFactory
  Stream<DynamicTest> theStageFailsBeforeARowOfTheSameInputRow() {
    String query =
        """
        select *, if(id = %d and e = 1, date'1001-01-01', date'2020-01-01') d,
          if(id = 8500 and e = %d, raise_error('in the stage'), 1) x
        from (select *, explode(sequence(1, if(id = 8500, %<d, 2))) e from {NESTED})""";
    return Parity.tests(
        spark,
        Stream.of(
                Write.of("of a few", query.formatted(8500, 2)).failsWith("in the stage"),
                Write.of("of thousands", query.formatted(8500, 9000)).failsWith("in the stage"),
                Write.of("but not of an earlier one", query.formatted(8499, 2)).failsWith(ANCIENT))
            .map(write -> write.uses("views", "parquet").fromBatches()));
  }

  private static Write twoErrors(String name) {
    return Write.of(name, BAD_DATE_THEN_BAD_INPUT);
  }
}
