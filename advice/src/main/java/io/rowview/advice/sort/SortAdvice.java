package io.rowview.advice.sort;

import static io.rowview.matrix.Patch.SORT;

import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import java.util.List;

/** The hooks on the making of a sorter, on its sort, and on the reading of its rows. */
public final class SortAdvice implements AdvicePackage {
  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(SortGate.class, SortEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            "org.apache.spark.sql.execution.SortExec",
            "createSorter",
            SortHooks.CreateSorter.class,
            SORT),
        new Hook("org.apache.spark.util.collection.Sorter", "sort", SortHooks.Sort.class, SORT),
        new Hook(
            "org.apache.spark.util.collection.unsafe.sort.UnsafeInMemorySorter$SortedIterator",
            "loadNext",
            SortHooks.LoadNext.class,
            SORT));
  }

  /** Between them they have each kind of prefix, nulls, ties, and an odd number of rows. */
  @Override
  public List<CertifyCase> certifyCases() {
    return List.of(
        sort("signed", "i16, bool").andVerified(),
        sort("unsigned", "many desc nulls first, part"),
        sort("long-ties", "few nulls last"),
        sort("descending", "d9 desc, label"));
  }

  private static CertifyCase sort(String name, String keys) {
    return new CertifyCase(
            "sort-" + name,
            "parquet",
            "select id from (select * from flat where id > 0 sort by " + keys + ")")
        .blaming(SORT)
        .runWith(SORT);
  }
}
