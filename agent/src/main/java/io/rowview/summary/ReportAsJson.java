package io.rowview.summary;

import com.google.gson.stream.JsonWriter;
import io.rowview.measure.Measurement;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A report for programs. It is written as it is made, since it may have very many groups. */
public record ReportAsJson(Report report, JsonWriter json) {
  /** Writes the members of an object that the caller has begun. */
  public void writeMembers() throws IOException {
    Tally total = report.total;
    write(total.saving());
    json.name("verifiedTasks").value(total.verifiedTasks());
    json.name("failedTasks").value(total.failedTasks());
    json.name("mismatchedTasks").value(total.mismatchedTasks());
    json.name("failedWrites").value(report.failedWrites);
    json.name("millis").beginObject();
    for (Map.Entry<String, Long> phase : total.millis().entrySet()) {
      json.name(phase.getKey()).value(phase.getValue());
    }
    json.endObject().name("paths").beginArray();
    for (Map.Entry<Tally.Route, Amounts> route : total.routes()) {
      begin(route.getValue());
      json.name("patches").value(route.getKey().ids());
      json.name("source").value(route.getKey().source()).endObject();
    }
    json.endArray();
    writeLosses(total.losses());
    writeGroups();
  }

  private void writeLosses(List<Losses.Loss> losses) throws IOException {
    json.name("declined").beginArray();
    for (Losses.Loss loss : losses) {
      if (!loss.code().equals(Losses.NO_ENCODER)) {
        begin(loss.amounts());
        json.name("patch").value(loss.patch()).name("code").value(loss.code());
        json.name("example").value(loss.detail());
        json.name("change").value(Remedies.change(loss.code()).orElse("Nothing."));
        end("tables", loss.tables(report.names));
      }
    }
    json.endArray().name("withoutEncoder").beginArray();
    for (Losses.Loss loss : losses) {
      if (loss.code().equals(Losses.NO_ENCODER)) {
        begin(loss.amounts());
        json.name("fileFormat").value(loss.detail());
        end("tables", loss.tables(report.names));
      }
    }
    json.endArray();
  }

  private void writeGroups() throws IOException {
    json.name("groups").beginArray();
    for (Groups.Group group : report.groups()) {
      json.beginObject();
      write(group.saving());
      json.name(report.by.toString()).value(group.id);
      if (report.by == Groups.By.APPLICATION) {
        json.name("name").value(group.applicationNames.get(0));
        end("tables", report.tablesOf(group));
      } else {
        end("applications", group.applicationNames);
      }
    }
    json.endArray();
  }

  private void write(Saving saving) throws IOException {
    Amounts written = saving.written();
    json.name("tasks").value(written.tasks()).name("rows").value(written.rows());
    json.name("files").value(written.files()).name("bytes").value(written.bytes());
    json.name("stockEncoderRows").value(written.stockEncoderRows());
    json.name("cpuMillis").value(written.cpuMillis());
    json.name("estimatedSavingMillis").value(written.estimatedSavingMillis());
    Measurement measurement = saving.measurement();
    if (measurement.wasTried()) {
      json.name("measured").beginObject().name("controls").value(measurement.controls());
      json.name("cpuMillis").value(Math.round(measurement.cpu()));
      json.name("comparedCpuMillis").value(Math.round(measurement.comparedCpu()));
      if (saving.isMeasured()) {
        json.name("savingMillis").value(saving.millis());
        json.name("leastSavingMillis").value(saving.leastMillis());
        json.name("mostSavingMillis").value(saving.mostMillis());
      }
      json.endObject();
    }
  }

  private void begin(Amounts amounts) throws IOException {
    json.beginObject().name("tasks").value(amounts.tasks()).name("rows").value(amounts.rows());
  }

  private void end(String key, List<String> names) throws IOException {
    json.name(key).beginArray();
    for (String name : names) {
      json.value(name);
    }
    json.endArray().endObject();
  }
}
