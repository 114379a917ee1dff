package io.rowview.estimate;

import static io.rowview.estimate.Estimate.millis;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;

/** An estimate for programs. */
public final class EstimateJson {
  private EstimateJson() {}

  public static JsonObject of(Estimate estimate) {
    JsonObject json = new JsonObject();
    json.addProperty("cpuMillis", millis(estimate.cpu));
    add(estimate.total, json);
    json.addProperty("malformedLines", estimate.malformedLines);
    json.addProperty("oversizedLines", estimate.oversizedLines);
    JsonArray applications = new JsonArray();
    for (Application application : estimate.applications) {
      JsonObject each = new JsonObject();
      each.addProperty("application", application.id);
      each.addProperty("name", application.name);
      each.addProperty("cpuMillis", millis(application.cpu));
      add(application.total(), each);
      each.add("tables", of(Estimate.ranked(application.tables)));
      applications.add(each);
    }
    json.add("applications", applications);
    json.add("tables", of(estimate.tables));
    JsonObject work = new JsonObject();
    estimate.total.work.forEach((term, amount) -> work.addProperty(term, Math.round(amount)));
    json.add("work", work);
    return json;
  }

  private static JsonArray of(List<Map.Entry<String, Sum>> tables) {
    JsonArray json = new JsonArray();
    for (Map.Entry<String, Sum> table : tables) {
      JsonObject each = new JsonObject();
      each.addProperty("table", table.getKey());
      add(table.getValue(), each);
      json.add(each);
    }
    return json;
  }

  private static void add(Sum sum, JsonObject json) {
    json.addProperty("rows", sum.rows);
    json.addProperty("writeCpuMillis", millis(sum.cpu));
    json.addProperty("estimatedSavingMillis", millis(sum.saved.likely()));
    json.addProperty("leastSavingMillis", millis(sum.saved.least()));
    json.addProperty("mostSavingMillis", millis(sum.saved.most()));
    JsonObject stock = new JsonObject();
    sum.stockCpu.forEach((obstacle, cpu) -> stock.addProperty(obstacle.code(), millis(cpu)));
    json.add("stockCpuMillis", stock);
    JsonArray ownWork = new JsonArray();
    sum.ownWork.forEach(ownWork::add);
    json.add("otherWork", ownWork);
  }
}
