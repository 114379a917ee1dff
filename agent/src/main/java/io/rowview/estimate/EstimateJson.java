package io.rowview.estimate;

import static io.rowview.estimate.Estimate.millis;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;

/** An estimate for programs. */
public record EstimateJson(JsonWriter json) {
  /** Writes the members of an object that the caller has begun. */
  public void writeMembers(Estimate estimate) throws IOException {
    json.name("cpuMillis").value(millis(estimate.cpu));
    write(estimate.total);
    json.name("applications").beginArray();
    for (Application application : estimate.applications) {
      json.beginObject()
          .name("application")
          .value(application.id)
          .name("name")
          .value(application.name);
      json.name("cpuMillis").value(millis(application.cpu));
      write(application.total());
      json.name("tables").beginArray();
      for (Map.Entry<String, Sum> table : Estimate.ranked(application.tables)) {
        begin(table);
        json.endObject();
      }
      json.endArray().endObject();
    }
    json.endArray().name("tables").beginArray();
    for (Map.Entry<String, Sum> table : estimate.tables) {
      begin(table);
      write("applications", estimate.writersOf(table.getKey()));
      json.endObject();
    }
    json.endArray().name("work").beginObject();
    for (Map.Entry<String, Double> term : estimate.total.work.entrySet()) {
      json.name(term.getKey()).value(Math.round(term.getValue()));
    }
    json.endObject();
  }

  private void begin(Map.Entry<String, Sum> table) throws IOException {
    json.beginObject().name("table").value(table.getKey());
    write(table.getValue());
  }

  private void write(Sum sum) throws IOException {
    json.name("rows").value(sum.rows).name("writeCpuMillis").value(millis(sum.cpu));
    json.name("estimatedSavingMillis").value(millis(sum.saved.likely()));
    json.name("leastSavingMillis").value(millis(sum.saved.least()));
    json.name("mostSavingMillis").value(millis(sum.saved.most()));
    json.name("stockCpuMillis").beginObject();
    for (Map.Entry<Obstacle, Double> stock : sum.stockCpu.entrySet()) {
      json.name(stock.getKey().code()).value(millis(stock.getValue()));
    }
    json.endObject();
    write("otherWork", sum.ownWork);
  }

  private void write(String key, Collection<String> names) throws IOException {
    json.name(key).beginArray();
    for (String name : names) {
      json.value(name);
    }
    json.endArray();
  }
}
