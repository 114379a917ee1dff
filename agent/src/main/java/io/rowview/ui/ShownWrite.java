package io.rowview.ui;

import io.rowview.measure.Measurement;
import io.rowview.page.Sheet;
import io.rowview.summary.Amounts;
import io.rowview.summary.ReportSheet;
import io.rowview.summary.Saving;
import io.rowview.summary.Sentences;
import io.rowview.summary.StageWork;
import io.rowview.summary.TableNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.spark.util.kvstore.KVIndex;

/** One write in Spark's store for its UI, which may keep it on disk as JSON. */
public final class ShownWrite {
  static final String TIME = "ended (UTC)";

  /** Counts the application's writes from 1. */
  @KVIndex public long number;

  public String folder = "";
  public String icebergName = "";
  public String time = "";
  public long stage;
  public long stageAttempt;
  public long query;
  public String[] notes = {};

  /** The cells of {@link ReportSheet#HEADS}, and what each is sorted by. */
  public String[] texts = {};

  public long[] amounts = {};

  public double stock;
  public double leastSaved;
  public double mostSaved;
  public String figures = "";

  static ShownWrite of(long number, StageWork write) {
    ShownWrite shown = new ShownWrite();
    shown.number = number;
    shown.folder = write.table().folder();
    shown.icebergName = write.table().icebergName();
    shown.time = write.latest().time().replaceFirst("T(.{8}).*", " $1");
    shown.stage = write.latest().attempt().stage();
    shown.stageAttempt = write.latest().attempt().stageAttempt();
    shown.query = write.query();
    shown.notes =
        (write.failed()
                ? List.of("Its job or its commit failed, so it counts as not written.")
                : Sentences.details(write.tally()))
            .toArray(String[]::new);
    Saving saving =
        write.failed() ? new Saving(Amounts.NONE, Measurement.NOTHING) : write.tally().saving();
    List<Sheet.Cell> cells = ReportSheet.cells(saving);
    shown.texts = cells.stream().map(Sheet.Cell::text).toArray(String[]::new);
    shown.amounts = cells.stream().mapToLong(cell -> cell.amount().orElse(0)).toArray();
    Sheet.Bar bar = ReportSheet.bar(saving);
    shown.stock = bar.stock();
    shown.leastSaved = bar.leastSaved();
    shown.mostSaved = bar.mostSaved();
    shown.figures = bar.figures();
    return shown;
  }

  static List<String> heads() {
    return Stream.concat(Stream.of("table", TIME, "stage", "query"), ReportSheet.HEADS.stream())
        .toList();
  }

  TableNames.Known table() {
    return new TableNames.Known(folder, icebergName);
  }

  /** The links are relative, and so hold in a history server and behind YARN's proxy. */
  Sheet.Row row(TableNames names) {
    List<Sheet.Cell> cells = new ArrayList<>();
    cells.add(Sheet.Cell.of(names.nameOf(table())));
    cells.add(Sheet.Cell.of(time, number));
    cells.add(link(stage, "../stages/stage/?id=" + stage + "&attempt=" + stageAttempt));
    cells.add(query < 0 ? Sheet.Cell.of("", query) : link(query, "../SQL/execution/?id=" + query));
    for (int i = 0; i < texts.length; i++) {
      cells.add(Sheet.Cell.of(texts[i], amounts[i]));
    }
    return new Sheet.Row(
        cells, List.of(notes), Optional.of(new Sheet.Bar(stock, leastSaved, mostSaved, figures)));
  }

  private static Sheet.Cell link(long id, String address) {
    return new Sheet.Cell(String.valueOf(id), OptionalLong.of(id), address);
  }
}
