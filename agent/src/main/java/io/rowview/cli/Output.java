package io.rowview.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.stream.JsonWriter;
import io.rowview.runtime.Log;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command prints, as text or as JSON. Other people's text cannot steer the terminal. */
final class Output {
  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  private CommandSpec command;

  boolean wantsJson() {
    return json;
  }

  /** Writes JSON as it is made. */
  interface JsonSource {
    void writeTo(JsonWriter json) throws IOException;
  }

  void json(JsonElement result) throws IOException {
    json(json -> new GsonBuilder().disableHtmlEscaping().create().toJson(result, json));
  }

  void json(JsonSource result) throws IOException {
    JsonWriter json = new JsonWriter(new AsciiWriter(command.commandLine().getOut()));
    json.setIndent("  ");
    result.writeTo(json);
    line("");
  }

  /** Escaped, JSON keeps its text whatever the terminal's character set. */
  private static final class AsciiWriter extends Writer {
    private static final char DELETE = 0x7f;

    private final Writer out;

    AsciiWriter(Writer out) {
      this.out = out;
    }

    @Override
    public void write(char[] text, int from, int length) throws IOException {
      StringBuilder ascii = new StringBuilder();
      for (int at = from; at < from + length; at++) {
        if (text[at] < DELETE) {
          ascii.append(text[at]);
        } else {
          ascii.append(String.format("\\u%04x", (int) text[at]));
        }
      }
      out.append(ascii);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void close() {}
  }

  void line(String text) {
    command.commandLine().getOut().println(Log.printable(text));
  }

  /** Goes to standard error, so that the result alone can be piped. */
  void progress(String text) {
    command.commandLine().getErr().println(Log.printable(text));
  }

  void table(List<List<String>> rows) {
    aligned(rows).forEach(this::line);
  }

  static List<String> aligned(List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        cells.add(row.get(column) + " ".repeat(widths[column] - row.get(column).length()));
      }
      lines.add(("  " + String.join("  ", cells)).stripTrailing());
    }
    return lines;
  }
}
