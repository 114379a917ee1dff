package io.rowview.engine.write.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.sort.GroupedRows;
import io.rowview.engine.sort.SortedRows;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.StockSource;
import io.rowview.engine.testing.BareEnv;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeSort;
import io.rowview.engine.testing.FakeSource;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SortReplacerTest {
  private static final List<InternalRow> ROWS = FakeWrite.rows(2, 1, 2, 3, 1);

  private final BareEnv env = new BareEnv();
  private final FakeWrite write = new FakeWrite();

  @AfterEach
  void removeEnv() {
    env.close();
  }

  @Test
  void groupsInPlaceOfASortByTheFilesKeys() {
    TaskReport report =
        reportOf(
            Map.of(),
            () -> {
              WritePlanner planner = new WritePlanner(InTask.write(), write, false);
              Source grouped = planner.sorts().orElseThrow().orStandIn(byKey().output());
              assertThat(grouped).isInstanceOf(GroupedRows.class);
              planner.writeAll(grouped, write);
            });

    assertThat(write.closedFiles)
        .isEqualTo(
            Map.of(
                "0000 k=1", List.of(1L, 4L), "0001 k=2", List.of(0L, 2L), "0002 k=3", List.of(3L)));
    assertThat(report.patches()).containsExactly("views", "group");
    assertThat(report.batches()).isTrue();
  }

  @Test
  void sortsInColumnsInPlaceOfAnyOtherSort() {
    InTask.run(
        () -> {
          Source sorted = ofWrite().orStandIn(descending().output());
          assertThat(sorted).isInstanceOf(SortedRows.class);
          assertThat(Catalyst.pull(sorted.rows()))
              .isEqualTo(Catalyst.pull(descending().output().rows()));
        });
  }

  @Test
  void neverGroupsForAConsumerThatNeedsTheOrder() {
    InTask.run(
        () -> {
          Source sorted = SortReplacer.keepingOrder(InTask.write()).orStandIn(byKey().output());
          assertThat(sorted).isInstanceOf(SortedRows.class);
          assertThat(Catalyst.pull(sorted.rows()))
              .isEqualTo(Catalyst.pull(byKey().output().rows()));
        });
  }

  @Test
  void readsNothingUntilARowIsAskedFor() {
    InTask.run(
        () -> {
          Source input = new FakeSource(ROWS);
          Source grouped = ofWrite().orStandIn(FakeSort.byKey(input).output());
          assertThat(input.rows().hasNext()).isTrue();
          assertThat(grouped.rows().hasNext()).isTrue();
          assertThat(input.rows().hasNext()).isFalse();
        });
  }

  @Test
  void groupsRowsWhereNoBatchesFeedTheSort() {
    Source shuffle = new StockSource(Catalyst.iterator(ROWS));
    TaskReport report =
        reportOf(
            Map.of(),
            () ->
                assertThat(
                        Catalyst.pull(ofWrite().orStandIn(FakeSort.byKey(shuffle).output()).rows()))
                    .isEqualTo(Catalyst.pull(byKey().output().rows())));

    assertThat(report.patches()).containsExactly("group");
    assertThat(report.declined().get("views")).startsWith(Reason.NOT_PASS_THROUGH.because(""));
  }

  @Test
  void replacesOnlyOneSortOfAWrite() {
    TaskReport report =
        reportOf(
            Map.of(),
            () -> {
              SortReplacer sorts = ofWrite();
              Source grouped = sorts.replace(byKey());
              assertThat(sorts.orStandIn(grouped)).isSameAs(grouped);
            });
    assertThat(report.declined()).isEmpty();
  }

  @Test
  void declinesAPartitionedWriteWithoutASort() {
    assertDeclines(Map.of(), new FakeSource(ROWS), Reason.NO_WRITE_SORT);
  }

  @Test
  void declinesAnyOtherSortWithViewsOff() {
    assertDeclines(
        Map.of("spark.rowview.disable", "views"), descending().output(), Reason.OTHER_SORT_KEYS);
  }

  @Test
  void declinesAKeyThatIsNotDeterministic() {
    FakeSort numbered =
        new FakeSort(new FakeSource(ROWS), (k, v) -> new MonotonicallyIncreasingID(), true);
    assertDeclines(Map.of(), numbered.output(), Reason.OTHER_SORT_KEYS);
  }

  @Test
  void declinesWithGroupOff() {
    assertDeclines(Map.of("spark.rowview.disable", "group"), byKey().output(), Reason.SWITCHED_OFF);
  }

  @Test
  void groupsForAnUnknownFormatUnlessTheTaskIsVerified() {
    write.knownFormat = false;
    InTask.run(
        () -> assertThat(ofWrite().orStandIn(byKey().output())).isInstanceOf(GroupedRows.class));
    assertDeclines(InTask.VERIFIED, byKey().output(), Reason.UNVERIFIABLE);
  }

  private void assertDeclines(Map<String, String> session, Source rows, Reason reason) {
    TaskReport report =
        reportOf(session, () -> assertThat(ofWrite().orStandIn(rows)).isSameAs(rows));
    assertThat(report.patches()).isEmpty();
    assertThat(report.declined().get("group")).startsWith(reason.because(""));
  }

  private static TaskReport reportOf(Map<String, String> session, Runnable body) {
    return InTask.reportOf(session, body).orElseThrow();
  }

  private SortReplacer ofWrite() {
    return new WritePlanner(InTask.write(), write, false).sorts().orElseThrow();
  }

  private static FakeSort byKey() {
    return FakeSort.byKey(new FakeSource(ROWS));
  }

  private static FakeSort descending() {
    return new FakeSort(new FakeSource(ROWS), (k, v) -> k, false);
  }
}
