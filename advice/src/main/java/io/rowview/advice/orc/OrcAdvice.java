package io.rowview.advice.orc;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import io.rowview.advice.spark.CertifyInputs;
import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.matrix.Library;
import io.rowview.runtime.Installation;
import java.util.List;

/** The {@code orc} patch, and ORC as a format for the others. */
public final class OrcAdvice implements FormatAdvice {
  @Override
  public List<Library> companions() {
    return List.of(Library.ORC);
  }

  @Override
  public List<Hook> hooks() {
    return List.of(SparkAdvice.hookOfEncoder(SparkAdvice.DATASOURCES + "orc.OrcOutputWriter", ORC));
  }

  @Override
  public List<Format> formats(Installation installation) {
    return installation.isAbsent(ORC) ? List.of() : List.of(new OrcFormat(installation));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return List.of(
        orc("orc-flat-types", CertifyInputs.ALL_FLAT)
            .runWith(ORC)
            .runWith(VIEWS, ORC)
            .andVerified(),
        orc("orc-nested-partitioned", CertifyInputs.ALL_NESTED)
            .partitionBy("part")
            .runWith(ORC)
            .runWith(VIEWS, ORC, GROUP, WRITERS),
        withoutAStage(
            "from-orc-without-a-stage",
            "select * from orc.`writes/orc-flat-types/stock` where id % 9 > 0"),
        withoutAStage(
            "from-nested-orc-without-a-stage",
            "select id, part, struct, arrays from orc.`writes/orc-nested-partitioned/stock`"));
  }

  /** These read what stock has written in the cases before them. */
  private static CertifyCase withoutAStage(String name, String query) {
    return orc(name, query).setting("codegen.wholeStage", false).runWith(VIEWS, ORC);
  }

  /** The data is small, so stripes and index entries are too. */
  private static CertifyCase orc(String name, String query) {
    return new CertifyCase(name, "orc", query)
        .option("orc.row.index.stride", 1000)
        .option("orc.rows.between.memory.checks", 1000)
        .option("orc.stripe.row.count", 2000)
        .option("orc.bloom.filter.columns", "id");
  }
}
