package io.rowview.estimate;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A part of an event. What is missing, or of another type, reads as empty. */
record Json(JsonElement element) {
  /** Each operator of a plan takes two levels. */
  private static final int DEEPEST = 1500;

  /** Keeps only these keys, at any depth, since a whole event can take ten times its text. */
  static Json parse(String line, Set<String> keys) throws IOException {
    JsonReader reader = new JsonReader(new StringReader(line));
    reader.setNestingLimit(DEEPEST);
    JsonElement event = read(reader, keys);
    if (reader.peek() != JsonToken.END_DOCUMENT) {
      throw new IOException("text follows the event");
    }
    return new Json(event);
  }

  private static JsonElement read(JsonReader reader, Set<String> keys) throws IOException {
    switch (reader.peek()) {
      case BEGIN_OBJECT -> {
        JsonObject object = new JsonObject();
        for (reader.beginObject(); reader.hasNext(); ) {
          String key = reader.nextName();
          if (keys.contains(key)) {
            object.add(key, read(reader, keys));
          } else {
            reader.skipValue();
          }
        }
        reader.endObject();
        return object;
      }
      case BEGIN_ARRAY -> {
        JsonArray array = new JsonArray();
        for (reader.beginArray(); reader.hasNext(); ) {
          array.add(read(reader, keys));
        }
        reader.endArray();
        return array;
      }
      case STRING, NUMBER -> {
        return new JsonPrimitive(reader.nextString());
      }
      default -> {
        reader.skipValue();
        return JsonNull.INSTANCE;
      }
    }
  }

  Json get(String key) {
    JsonElement value = element instanceof JsonObject object ? object.get(key) : null;
    return new Json(Objects.requireNonNullElse(value, JsonNull.INSTANCE));
  }

  List<Json> items() {
    return element instanceof JsonArray array
        ? array.asList().stream().map(Json::new).toList()
        : List.of();
  }

  String text() {
    return element.isJsonPrimitive() ? element.getAsString() : "";
  }

  /** 0 for anything but a whole number that is not negative. */
  long count() {
    return text().matches("\\d{1,18}") ? Long.parseLong(text()) : 0;
  }
}
