package io.rowview.logs;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A part of an event. What is missing, or of another type, reads as empty. */
public record Json(JsonElement element) {
  /** Each operator of a plan takes two levels. */
  private static final int DEEPEST = 50_000;

  /** Keeps only these keys, at any depth, since a whole event can take ten times its text. */
  public static Json parse(String line, Set<String> keys) throws IOException {
    JsonReader reader = new JsonReader(new StringReader(line));
    reader.setNestingLimit(DEEPEST);
    JsonElement event = read(reader, keys);
    if (reader.peek() != JsonToken.END_DOCUMENT) {
      throw new IOException("text follows the event");
    }
    return new Json(event);
  }

  /** A plan can be deeper than a thread's stack. */
  private static JsonElement read(JsonReader reader, Set<String> keys) throws IOException {
    JsonElement event = begin(reader);
    Deque<JsonElement> open = new ArrayDeque<>();
    for (JsonElement value = event; ; ) {
      if (value.isJsonObject() || value.isJsonArray()) {
        open.push(value);
      }
      while (!open.isEmpty() && !reader.hasNext()) {
        if (open.pop().isJsonObject()) {
          reader.endObject();
        } else {
          reader.endArray();
        }
      }
      if (open.isEmpty()) {
        return event;
      }
      value = addNext(reader, open.element(), keys);
    }
  }

  private static JsonElement addNext(JsonReader reader, JsonElement parent, Set<String> keys)
      throws IOException {
    if (parent instanceof JsonArray array) {
      array.add(begin(reader));
      return array.get(array.size() - 1);
    }
    String key = reader.nextName();
    JsonElement value = keys.contains(key) ? begin(reader) : skip(reader);
    if (!value.isJsonNull()) {
      parent.getAsJsonObject().add(key, value);
    }
    return value;
  }

  /** An object or an array is still empty. */
  private static JsonElement begin(JsonReader reader) throws IOException {
    return switch (reader.peek()) {
      case BEGIN_OBJECT -> {
        reader.beginObject();
        yield new JsonObject();
      }
      case BEGIN_ARRAY -> {
        reader.beginArray();
        yield new JsonArray();
      }
      case STRING, NUMBER -> new JsonPrimitive(reader.nextString());
      default -> skip(reader);
    };
  }

  private static JsonElement skip(JsonReader reader) throws IOException {
    reader.skipValue();
    return JsonNull.INSTANCE;
  }

  public Json get(String key) {
    JsonElement value = element instanceof JsonObject object ? object.get(key) : null;
    return new Json(Objects.requireNonNullElse(value, JsonNull.INSTANCE));
  }

  public List<Json> items() {
    return element instanceof JsonArray array
        ? array.asList().stream().map(Json::new).toList()
        : List.of();
  }

  public String text() {
    return element.isJsonPrimitive() ? element.getAsString() : "";
  }

  /** -1 if it is missing. */
  public long id() {
    return text().isEmpty() ? -1 : count();
  }

  /** 0 for anything but a whole number that is not negative. */
  public long count() {
    return text().matches("\\d{1,18}") ? Long.parseLong(text()) : 0;
  }
}
